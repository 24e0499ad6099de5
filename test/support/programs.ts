import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of the first of these programs that is installed. Debian keeps Squid in /usr/sbin. */
export const findProgram = (...names) =>
  [...process.env.PATH.split(delimiter), '/usr/sbin']
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

export const CHROMIUM = ['chromium', 'chromium-browser'];
