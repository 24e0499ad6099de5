import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Context } from '../context.js';
import { KEEP_ANSWER_MS } from './memo.js';
import { parseBootstrap } from './rdap-reply.js';

const FILE_NAME = 'rdap-bootstrap.v1.json';

async function readSaved(folder: string, { rdapBootstrap, now }: Context): Promise<Map<string, string> | null> {
  const { url, fetchedAt, json } = JSON.parse(await readFile(join(folder, FILE_NAME), 'utf8'));
  return url === rdapBootstrap && Math.abs(now() - fetchedAt) < KEEP_ANSWER_MS ? parseBootstrap(json) : null;
}

/** The RDAP server of each suffix. The copy on disk only saves time, so one that cannot be read or written is no fault. */
export async function loadBootstrap(
  context: Context,
  download: () => Promise<string | null>,
): Promise<Map<string, string>> {
  const { cacheFolder, rdapBootstrap: url, now } = context;
  const saved = cacheFolder && (await readSaved(cacheFolder, context).catch(() => null));
  if (saved) return saved;
  const json = (await download()) ?? '';
  const servers = parseBootstrap(json);
  if (cacheFolder) {
    await mkdir(cacheFolder, { recursive: true })
      .then(() => writeFile(join(cacheFolder, FILE_NAME), JSON.stringify({ url, fetchedAt: now(), json })))
      .catch(() => {});
  }
  return servers;
}
