import { createDetector as createFromModel, type Detector, type DetectorOptions, PhishsieveError } from './core.js';

export * from './core.js';

/** Bundlers see this form, and copy the model beside the bundle. */
async function fetchShippedModel(): Promise<ArrayBuffer> {
  const response = await fetch(new URL('../models/url.model', import.meta.url));
  if (response.ok) return response.arrayBuffer();
  throw new PhishsieveError(
    'model-missing',
    `${response.url} gave ${response.status}. Pass the model's bytes as "model".`,
  );
}

/** `createDetector` for browsers: the shipped model comes from where the bundle is served. */
export async function createDetector(options: DetectorOptions = {}): Promise<Detector> {
  return createFromModel({ ...options, model: options.model ?? (await fetchShippedModel()) });
}
