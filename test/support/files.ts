import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

/** A path in the shared data, which lies beside the checkout when it is there at all. */
export const sharedPath = (...parts) => join(projectRoot, '../shared/data', ...parts);

/** For `describe.runIf`. In CI the data must be there, so that no test is skipped. */
export const hasSharedData = Boolean(process.env.CI) || existsSync(sharedPath());

/** A new folder that is removed when the test file ends. */
export const scratchFolder = () => mkdtempSync(join(process.env.PHISHSIEVE_HOME, 'scratch-'));

export function scratchFile(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}
