/** Lists that were read from a file, and are kept in this browser. */
import { get, update } from 'idb-keyval';
import { contentOf, decodeContainer, encodeContainer } from '../../../src/container.js';
import type { Feed } from '../../../src/lists/feed.js';
import { database } from '../state/database.js';

export interface ImportedList extends Feed {
  name: string;
  importedAt: number;
}

const KEY = 'imported-lists';
const VERSION = 1;
const SUBJECT = 'The store of imported lists';

const decode = (bytes: Uint8Array | undefined): ImportedList[] =>
  bytes ? contentOf(decodeContainer(bytes, SUBJECT), KEY, VERSION, SUBJECT) : [];

export const readImported = async (): Promise<ImportedList[]> => decode(await get(KEY, database));

/** In one transaction, so that two windows lose nothing of each other's. */
export function changeImported(change: (lists: ImportedList[]) => ImportedList[]): Promise<void> {
  return update<Uint8Array>(
    KEY,
    (bytes) => encodeContainer({ kind: KEY, version: VERSION, content: change(decode(bytes)) }),
    database,
  );
}
