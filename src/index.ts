import { readFile } from 'node:fs/promises';
import { createDetector as createFromModel, type Detector, type DetectorOptions } from './core.js';

export * from './core.js';

/**
 * A detector with the model that ships in the package, unless `model` gives another.
 * @example
 * const detector = await createDetector({ block: ['bad.example'], brands: ['mybank.example'] });
 * detector.check('hxxps://paypa1-login[.]example/verify').verdict; // 'phishing'
 */
export async function createDetector(options: DetectorOptions = {}): Promise<Detector> {
  const model = options.model ?? (await readFile(new URL('../models/url.model', import.meta.url)));
  return createFromModel({ ...options, model });
}
