import { decodeContainer } from '../container.js';
import { urlModelOf } from '../detect/model-file.js';
import { createDetector, type Detector, type UrlModel } from '../index.js';
import { readListFiles, readStoredLists } from './list-files.js';
import { readModelBytes } from './model-bytes.js';
import type { DetectorFlags } from './options.js';

async function readModelFile(path: string): Promise<UrlModel> {
  const subject = `The model file ${path}`;
  const container = decodeContainer(await readModelBytes(path), subject);
  if (container.kind !== 'lab-model') return urlModelOf(container, subject);
  const { asUrlModel, labModelOf } = await import('../lab/lab-model.js');
  return asUrlModel(labModelOf(container, subject), subject);
}

/** The detector that a command's flags ask for. */
export async function detectorFromFlags(flags: DetectorFlags): Promise<Detector> {
  return createDetector({
    model: flags.model === undefined ? undefined : await readModelFile(flags.model),
    brands: flags.brand,
    lists: [...(await readListFiles(flags)), ...(flags.storedLists === false ? [] : await readStoredLists())],
  });
}
