import { readFile } from 'node:fs/promises';
import { decodeContainer } from '../container.js';
import { urlModelOf } from '../detect/model-file.js';
import { messageOf, PhishsieveError } from '../error.js';
import { createDetector, type Detector, type UrlModel } from '../index.js';
import { readListFiles } from './list-files.js';
import type { DetectorFlags } from './options.js';

async function readModelFile(path: string): Promise<UrlModel> {
  const subject = `The model file ${path}`;
  const bytes = await readFile(path).catch((cause) => {
    throw new PhishsieveError('file-unreadable', `${subject} cannot be read: ${messageOf(cause)}`, { cause });
  });
  return urlModelOf(decodeContainer(bytes, subject), subject);
}

/** The detector that a command's flags ask for. */
export async function detectorFromFlags(flags: DetectorFlags): Promise<Detector> {
  return createDetector({
    model: flags.model === undefined ? undefined : await readModelFile(flags.model),
    brands: flags.brand,
    lists: await readListFiles(flags),
  });
}
