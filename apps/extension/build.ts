/** `npm run build:extension`: a folder and a zip for each browser, under build/extension. */
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { BROWSERS } from './manifest.js';
import { buildExtension, zipOf } from './package.js';

const OUT = join('build', 'extension');

for (const browser of BROWSERS) {
  const folder = resolve(OUT, browser);
  await buildExtension(folder, browser);
  const zip = await zipOf(folder);
  const path = join(OUT, `phishsieve-${browser}.zip`);
  await writeFile(path, zip);
  console.log(`${path}  ${(zip.length / 1e6).toFixed(2)} MB`);
}
