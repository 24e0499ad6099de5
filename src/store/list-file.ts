/** A stored list's entries: the index as it is in memory, so that opening it parses nothing. */
import { join } from 'node:path';
import { contentOf, decodeContainer, encodeContainer } from '../container.js';
import { messageOf, PhishsieveError } from '../error.js';
import { type EntryIndex, EntryIndexBuilder, entriesOf } from '../lists/entry-index.js';
import { type ListRecord, STORE_VERSION } from './catalog.js';
import { readWhole } from './files.js';

export interface ListPart {
  threat?: string;
  index: EntryIndex;
  /** In a list that is kept entry by entry: when each one expires, or `Infinity`. */
  expiries?: Float64Array;
}

/** When each entry expires. */
export type Expiries = Map<string, number>;

const KIND = 'list';

export const encodeParts = (parts: ListPart[]): Uint8Array =>
  encodeContainer({
    kind: KIND,
    version: STORE_VERSION,
    content: parts.map(({ threat, index, expiries }) => ({ threat, index, expiries })),
  });

export async function readParts(folder: string, record: ListRecord): Promise<ListPart[]> {
  const path = join(folder, record.file);
  const subject = `The stored list "${record.name}" (${path})`;
  const bytes = await readWhole(path).catch((cause) => {
    throw new PhishsieveError('store-unreadable', `${subject} cannot be read: ${messageOf(cause)}`, { cause });
  });
  return contentOf<ListPart[]>(decodeContainer(bytes, subject), KIND, STORE_VERSION, subject);
}

/** The entries that have not expired. */
export function expiriesOf({ index, expiries }: ListPart, now: number): Expiries {
  const live: Expiries = new Map();
  let number = 0;
  for (const entry of entriesOf(index)) {
    const expiry = expiries?.[number++] ?? Number.POSITIVE_INFINITY;
    if (expiry > now) live.set(entry, expiry);
  }
  return live;
}

export function partOf(entries: Expiries): ListPart {
  const builder = new EntryIndexBuilder();
  for (const entry of entries.keys()) builder.add(entry);
  return { index: builder.finish(), expiries: Float64Array.from(entries.values()) };
}

export const firstExpiry = ({ expiries }: ListPart): number =>
  expiries?.reduce((first, expiry) => Math.min(first, expiry), Number.POSITIVE_INFINITY) ?? Number.POSITIVE_INFINITY;

export const withoutExpired = (part: ListPart, now: number): ListPart =>
  firstExpiry(part) > now ? part : partOf(expiriesOf(part, now));
