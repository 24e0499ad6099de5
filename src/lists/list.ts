import type { Link } from '../url/link.js';
import { ownerOf } from '../url/owner.js';
import { compareEntries, invalidEntry, parseEntry, splitEntry } from './entry.js';
import { type EntryIndex, EntryIndexBuilder, findEntry } from './entry-index.js';

export interface ListInfo {
  /** Named in the reason for a hit. */
  name: string;
  action: 'block' | 'allow';
  /** The user's own entries come before any feed's. */
  origin: 'user' | 'feed';
  /** What a block list's entries are, where that is not phishing: `malware`, say. */
  threat?: string;
}

/** A list that is ready for lookups. Plain data: it can be stored, or sent to a worker. */
export interface List extends ListInfo {
  index: EntryIndex;
}

export interface ListHit {
  list: List;
  entry: string;
}

/**
 * Builds a list from domains, hosts, path prefixes and URLs. Blank entries are passed over. Any other entry that
 * cannot be read goes to `onInvalid`, which throws unless it is given.
 * @example createList({ name: 'staff reports', action: 'block', origin: 'user' }, ['bad.example', 'host.example/kit/'])
 */
export function createList(
  info: ListInfo,
  entries: Iterable<string>,
  options: { ignoreCase?: boolean; onInvalid?: (entry: string) => void } = {},
): List {
  const builder = new EntryIndexBuilder(options.ignoreCase);
  for (const text of entries) {
    const entry = typeof text === 'string' ? parseEntry(text) : null;
    if (entry !== null) builder.add(entry);
    else if (typeof text === 'string' && text.trim() === '') continue;
    else if (options.onInvalid) options.onInvalid(text);
    else throw invalidEntry(text, info.name);
  }
  return { ...info, index: builder.finish() };
}

function outranks(hit: ListHit, other: ListHit): boolean {
  if (hit.list.origin !== other.list.origin) return hit.list.origin === 'user';
  const order = compareEntries(hit.entry, other.entry);
  return order === 0 ? hit.list.action === 'block' && other.list.action === 'allow' : order > 0;
}

/** The entry that decides: the user's own before a feed's, then the most specific; block wins a tie. */
export function matchLists(lists: readonly List[], link: Link): ListHit | null {
  let best: ListHit | null = null;
  for (const list of lists) {
    const entry = findEntry(list.index, link);
    if (entry !== null && (best === null || outranks({ list, entry }, best))) best = { list, entry };
  }
  return best;
}

/** Whether a canonical entry covers strangers' sites, as `pages.dev` and `storage.googleapis.com` do. */
export function coversTenants(entry: string): boolean {
  const { host, path, pairs } = splitEntry(entry);
  if (pairs.length > 0) return false;
  if (path === '' && ownerOf(`a.${host}`).site !== ownerOf(`b.${host}`).site) return true;
  return ['', '/view', '/ipfs', '/file', '/v0/b'].some(
    (folder) => ownerOf(host, `${path}${folder}/a`).site !== ownerOf(host, `${path}${folder}/b`).site,
  );
}
