/** `catalog.json` says which lists there are. Their entries are in files that never change once it names them. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { contentOf } from '../container.js';
import { messageOf, PhishsieveError } from '../error.js';
import type { ListInfo } from '../lists/list.js';
import type { FeedReport } from '../lists/report.js';
import { isMissing } from './files.js';

/** Where a list is read from, and read again on each update. */
export type ListSource =
  | { file: string }
  | { preset: string }
  | {
      url: string;
      /** Refuse private addresses, now and on every update. Set it for an address that a remote user gave. */
      publicOnly?: boolean;
    };

/** Times are in milliseconds. */
export interface ListRecord extends Omit<ListInfo, 'threat'> {
  /** The file of its entries. */
  file: string;
  count: number;
  /** Absent for a list that is kept entry by entry. */
  report?: FeedReport;
  /** Absent for that, and for a list that was given as text. */
  source?: ListSource;
  column?: string;
  /** For conditional requests. */
  etag?: string;
  lastModified?: string;
  /** When the entries were last known to be the source's. */
  checkedAt: number;
  /** Why the last update failed. */
  failure?: { at: number; message: string };
}

export const CATALOG = 'catalog.json';
export const STORE_VERSION = 1;
const KIND = 'list-catalog';

export const encodeCatalog = (records: ListRecord[]): string =>
  `${JSON.stringify({ kind: KIND, version: STORE_VERSION, content: records }, null, 1)}\n`;

export async function readCatalog(folder: string): Promise<ListRecord[]> {
  const path = join(folder, CATALOG);
  const subject = `The catalog of stored lists, ${path},`;
  try {
    const records = contentOf<ListRecord[]>(JSON.parse(await readFile(path, 'utf8')), KIND, STORE_VERSION, subject);
    if (records.every(({ file }) => /^[\w-]+\.list$/.test(file))) return records;
    throw new Error("a record does not name a list's file");
  } catch (cause) {
    if (isMissing(cause)) return [];
    if (cause instanceof PhishsieveError) throw cause;
    throw new PhishsieveError('store-unreadable', `${subject} cannot be read: ${messageOf(cause)}`, { cause });
  }
}

export function recordNamed(records: ListRecord[], name: string): ListRecord {
  const record = records.find((candidate) => candidate.name === name);
  if (record) return record;
  const known = records.length ? `There are: ${records.map((other) => other.name).join(', ')}.` : 'None is stored.';
  throw new PhishsieveError('list-unknown', `There is no list "${name}". ${known}`);
}

export function checkName(name: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,63}$/u.test(name)) return name;
  throw new PhishsieveError(
    'list-name',
    `${JSON.stringify(name.slice(0, 80))} cannot name a list. Use up to 64 letters, digits, spaces, dots and dashes.`,
  );
}

/** With `record` in the place of the one of its name, or at the end. */
export function withRecord(records: ListRecord[], record: ListRecord): ListRecord[] {
  const at = records.findIndex(({ name }) => name === record.name);
  return at < 0 ? [...records, record] : records.with(at, record);
}
