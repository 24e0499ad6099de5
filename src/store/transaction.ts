/**
 * Changes to the store, one at a time and all or nothing.
 *
 * A writer creates a claim, an empty file with a name of its own, and goes ahead if it then sees no other. It writes new
 * list files, writes the new catalog into its claim, and renames the claim to `catalog.json`. That one rename both
 * commits and unlocks. So anyone may delete a claim that seems abandoned: if its writer was only slow, its rename fails
 * and it starts again.
 */
import { randomBytes } from 'node:crypto';
import { type FileHandle, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, PhishsieveError } from '../error.js';
import { CATALOG, encodeCatalog, type ListRecord, readCatalog } from './catalog.js';
import { isMissing } from './files.js';

/** Gives the new catalog. It may run more than once. `save` writes a list's file and gives its name. */
export type Change = (records: ListRecord[], save: (bytes: Uint8Array) => Promise<string>) => Promise<ListRecord[]>;

// Downloading and parsing happen before a claim, so a claim is held for a second or two at most.
const ABANDONED_MS = 30_000;
const PATIENCE_MS = 120_000;
const MACHINE = hostname().replace(/\W/g, '').slice(0, 40);

const randomName = (): string => randomBytes(8).toString('hex');

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

async function isAbandoned(folder: string, claim: string): Promise<boolean> {
  const [machine, pid] = claim.split('.');
  if (machine === MACHINE && !isRunning(Number(pid))) return true;
  const status = await stat(join(folder, claim)).catch(() => null);
  return status === null || Math.abs(Date.now() - status.mtimeMs) > ABANDONED_MS;
}

async function hasRival(folder: string, names: string[], own: string): Promise<boolean> {
  for (const name of names) {
    if (!name.endsWith('.claim') || name === own) continue;
    if (!(await isAbandoned(folder, name))) return true;
    await rm(join(folder, name), { force: true });
  }
  return false;
}

async function writeAndClose(file: FileHandle, content: Uint8Array | string): Promise<void> {
  try {
    await file.writeFile(content);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Makes new names survive a power cut. Windows cannot open a folder, and needs no such step. */
async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, 'r').catch(() => null);
  await handle?.sync().catch(() => {});
  await handle?.close();
}

const removeAll = (folder: string, names: string[]): Promise<unknown> =>
  Promise.allSettled(names.map((name) => rm(join(folder, name), { force: true })));

/** Null when another writer was in the way. */
async function attempt(folder: string, change: Change): Promise<ListRecord[] | null> {
  const claim = `${MACHINE}.${process.pid}.${randomName()}.claim`;
  const handle = await open(join(folder, claim), 'wx');
  let leftovers = [claim];
  try {
    const names = await readdir(folder);
    if (await hasRival(folder, names, claim)) return null;
    const records = await change(await readCatalog(folder), async (bytes) => {
      const name = `${randomName()}.list`;
      leftovers.push(name);
      await writeAndClose(await open(join(folder, name), 'wx'), bytes);
      return name;
    });
    await writeAndClose(handle, encodeCatalog(records));
    await syncFolder(folder);
    try {
      await rename(join(folder, claim), join(folder, CATALOG));
    } catch (error) {
      if (isMissing(error)) return null;
      throw error;
    }
    // Replaced lists, and what killed writers left. A later writer's files are not among `names`.
    leftovers = names.filter((name) => /^[0-9a-f]{16}\.list$/.test(name) && !records.some(({ file }) => file === name));
    await syncFolder(folder);
    return records;
  } finally {
    await handle.close();
    await removeAll(folder, leftovers);
  }
}

/** `mode` is for the folders, if they have to be made. */
export async function commit(folder: string, mode: number, change: Change): Promise<ListRecord[]> {
  try {
    await mkdir(folder, { recursive: true, mode });
    const giveUpAt = performance.now() + PATIENCE_MS;
    for (let pauseMs = 10; performance.now() < giveUpAt; pauseMs = Math.min(pauseMs * 2, 400)) {
      const records = await attempt(folder, change);
      if (records) return records;
      await sleep(Math.random() * pauseMs);
    }
    throw new Error(`other writers kept them busy for ${PATIENCE_MS / 1000} s`);
  } catch (cause) {
    if (cause instanceof PhishsieveError) throw cause;
    const message = `The lists in ${folder} cannot be changed, and stay as they were: ${messageOf(cause)}`;
    throw new PhishsieveError('store-unwritable', message, { cause });
  }
}
