/**
 * A set of list entries in typed arrays, so that a million of them take little memory and can be stored and opened
 * without parsing. Stored lists hold these arrays: a change to the layout or to a hash is a new version of the store.
 *
 * Each entry is filed in an open-addressing table under a hash of its host and path. A lookup hashes each suffix of
 * the link's host and each prefix of its path, so its cost depends on the link and never on the list. A filter, an
 * eighth of the table's size, says for each host whether it may have an entry of its own, and whether it may have
 * entries with a path or a query. Most links get no further.
 *
 * Entries with a query form a tree under their page. An entry's parameters, sorted, extend the hash one by one, and it
 * is filed under the first key that is free. So `?form=1&id=7` takes one slot however many others have `form=1`, and a
 * lookup follows only the keys that the link's own parameters lead to.
 *
 * Every hit is confirmed against the entry's text.
 */
import { scramble } from '../learn/random.js';
import type { Link } from '../url/link.js';
import { canonicalPairs, canonicalPath, compareEntries, MAX_HOST_LENGTH, splitEntry } from './entry.js';

export interface EntryIndex {
  /** Paths and queries match in any letter case, as in uBlock's format. */
  ignoreCase: boolean;
  count: number;
  /** The canonical entries, which are ASCII, each ended by a line break. Pages let the text grow without a copy. */
  pages: Uint8Array[];
  /** Two numbers a slot: the key, then where the entry starts plus one, with `HAS_CHILDREN`. Zero marks a free slot. */
  slots: Int32Array;
  /** Two bits for each hash of a host: `WHOLE_HOST` and `DEEP_HOST`. */
  filter: Uint8Array;
}

// The longest entry, a URL of 65,536 characters that each need three escapes, fits in a page.
const PAGE_BITS = 20;
const PAGE_SIZE = 1 << PAGE_BITS;
const LARGE_TABLE = 2 ** 20;
const HAS_CHILDREN = 1 << 31;
const WHOLE_HOST = 1;
const DEEP_HOST = 2;
const SEED = 0x811c9dc5 | 0;
const LINE_BREAK = 10;
const DOT = 46;
const SLASH = 47;
const QUESTION_MARK = 63;
const ascii = new TextDecoder();

const step = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);

function extend(hash: number, text: string): number {
  let extended = hash;
  for (let at = 0; at < text.length; at++) extended = step(extended, text.charCodeAt(at));
  return extended;
}

function hostEndIn(page: Uint8Array, start: number): number {
  let end = start;
  while (page[end] !== SLASH && page[end] !== QUESTION_MARK && page[end] !== LINE_BREAK) end++;
  return end;
}

/** Hosts are hashed from the right, so that one pass over a link gives the hash of every suffix. */
function hostHashIn(page: Uint8Array, start: number, end: number): number {
  let hash = SEED;
  for (let at = end - 1; at >= start; at--) hash = step(hash, page[at]);
  return hash;
}

const childKey = (key: number, pair: string): number => extend(scramble(key), pair);
const sortedPairs = (pairs: string[]): string[] => pairs.sort().filter((pair, at) => pair !== pairs[at - 1]);
const homeOf = (slots: Int32Array, key: number): number => (scramble(key) << 1) & (slots.length - 1);
const filterBit = (filter: Uint8Array, hash: number): number => (scramble(hash) << 1) & (filter.length * 8 - 1);

/** The first slot from `from` on that holds `key`, or else the free one that ends the run. */
function seek(slots: Int32Array, key: number, from = homeOf(slots, key)): number {
  let slot = from & (slots.length - 1);
  while (slots[slot + 1] !== 0 && slots[slot] !== key) slot = (slot + 2) & (slots.length - 1);
  return slot;
}

const startOf = (index: EntryIndex, slot: number): number => (index.slots[slot + 1] & ~HAS_CHILDREN) - 1;

function entryIn(index: EntryIndex, slot: number): string {
  const start = startOf(index, slot);
  const page = index.pages[start >> PAGE_BITS];
  const at = start & (PAGE_SIZE - 1);
  return ascii.decode(page.subarray(at, page.indexOf(LINE_BREAK, at)));
}

function holds(index: EntryIndex, slot: number, entry: string): boolean {
  const start = startOf(index, slot);
  const page = index.pages[start >> PAGE_BITS];
  const at = start & (PAGE_SIZE - 1);
  if (page[at + entry.length] !== LINE_BREAK) return false;
  // From the end, where entries that share a key differ.
  for (let offset = entry.length - 1; offset >= 0; offset--) {
    if (page[at + offset] !== entry.charCodeAt(offset)) return false;
  }
  return true;
}

/** In the order in which they were added. */
export function* entriesOf(index: EntryIndex): Generator<string> {
  for (const page of index.pages) yield* ascii.decode(page).split('\n').slice(0, -1);
}

/** Made last, from the text, as its size depends on the number of entries. */
function filterOf({ pages, slots }: EntryIndex): Uint8Array {
  const filter = new Uint8Array(slots.length / 2);
  for (const page of pages) {
    for (let start = 0; start < page.length; ) {
      const end = hostEndIn(page, start);
      const bit = filterBit(filter, hostHashIn(page, start, end));
      filter[bit >> 3] |= (page[end] === LINE_BREAK ? WHOLE_HOST : DEEP_HOST) << (bit & 7);
      start = (page[end] === LINE_BREAK ? end : page.indexOf(LINE_BREAK, end)) + 1;
    }
  }
  return filter;
}

/** Takes entries one at a time, so that a file of them never has to be in memory as strings. */
export class EntryIndexBuilder {
  private readonly index: EntryIndex;
  private page = new Uint8Array(256);
  private pageLength = 0;

  constructor(ignoreCase = false) {
    this.index = { ignoreCase, count: 0, pages: [this.page], slots: new Int32Array(64), filter: new Uint8Array(0) };
  }

  /** `canonical` comes from `parseEntry`. False when the entry was there already. */
  add(canonical: string): boolean {
    const { index } = this;
    if (index.count * 3 > index.slots.length) this.growTable();
    const entry = index.ignoreCase ? canonical.toLowerCase() : canonical;
    // The text goes to the page's end at once, where it is quicker to hash. It stays only if the entry is new.
    const start = this.draft(entry);
    const { page } = this;
    let end = hostEndIn(page, start);
    let key = hostHashIn(page, start, end);
    for (; page[end] !== LINE_BREAK && page[end] !== QUESTION_MARK; end++) key = step(key, page[end]);
    if (page[end] === LINE_BREAK) return this.file(entry, key);
    return this.fileInTree(entry, key, entry.slice(end - start + 1).split('&'));
  }

  finish(): EntryIndex {
    this.closePage();
    return { ...this.index, filter: filterOf(this.index) };
  }

  private fileInTree(entry: string, ofPage: number, given: string[]): boolean {
    const { index } = this;
    const pairs = sortedPairs(given);
    let key = childKey(ofPage, pairs[0]);
    for (let depth = 1; depth < pairs.length; depth++) {
      const slot = seek(index.slots, key);
      if (index.slots[slot + 1] === 0) break;
      if (holds(index, slot, entry)) return false;
      index.slots[slot + 1] |= HAS_CHILDREN;
      key = childKey(key, pairs[depth]);
    }
    return this.file(entry, key);
  }

  private file(entry: string, key: number): boolean {
    const { index } = this;
    let slot = seek(index.slots, key);
    for (; index.slots[slot + 1] !== 0; slot = seek(index.slots, key, slot + 2)) {
      if (holds(index, slot, entry)) return false;
    }
    index.slots[slot] = key;
    index.slots[slot + 1] = (((index.pages.length - 1) << PAGE_BITS) | this.pageLength) + 1;
    this.pageLength += entry.length + 1;
    index.count++;
    return true;
  }

  /** Writes the entry after the last one, and gives where in the page it starts. */
  private draft(entry: string): number {
    const { pages } = this.index;
    if (this.pageLength + entry.length >= this.page.length) {
      this.closePage();
      this.page = new Uint8Array(Math.min(PAGE_SIZE, this.page.length * 4 + entry.length));
      this.pageLength = 0;
      pages.push(this.page);
    }
    const { page, pageLength } = this;
    for (let at = 0; at < entry.length; at++) page[pageLength + at] = entry.charCodeAt(at);
    page[pageLength + entry.length] = LINE_BREAK;
    return pageLength;
  }

  private closePage(): void {
    const { pages } = this.index;
    pages[pages.length - 1] = this.page.subarray(0, this.pageLength);
  }

  private growTable(): void {
    const old = this.index.slots;
    // Outgrown tables wait for the garbage collector, so fewer steps lower the peak of memory.
    const slots = new Int32Array(old.length * (old.length <= LARGE_TABLE ? 4 : 2));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = homeOf(slots, old[from]);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.index.slots = slots;
  }
}

/** The search for one link's entries on one suffix of its host. */
class HostSearch {
  best: string | null = null;
  private pairs: string[] = [];
  private pairSet?: Set<string>;

  constructor(
    private readonly index: EntryIndex,
    private readonly host: string,
  ) {}

  /** Considers the entries under `key`, and says whether others are filed below it. */
  visit(key: number, path: string, pathEnd: number): boolean {
    const { slots } = this.index;
    let hasChildren = false;
    for (let slot = seek(slots, key); slots[slot + 1] !== 0; slot = seek(slots, key, slot + 2)) {
      hasChildren ||= (slots[slot + 1] & HAS_CHILDREN) !== 0;
      const entry = entryIn(this.index, slot);
      const parts = splitEntry(entry);
      const covers =
        parts.host === this.host &&
        parts.path === path.slice(0, pathEnd) &&
        parts.pairs.every((pair) => this.pairSet?.has(pair));
      if (covers) this.best = moreSpecific(entry, this.best);
    }
    return hasChildren;
  }

  visitPaths(ofHost: number, link: Link): void {
    const { ignoreCase } = this.index;
    const path = ignoreCase ? canonicalPath(link.path).toLowerCase() : canonicalPath(link.path);
    let ofPage = ofHost;
    for (let end = 0; end < path.length; end++) {
      const code = path.charCodeAt(end);
      if (code === SLASH) this.visit(ofPage, path, end);
      ofPage = step(ofPage, code);
    }
    this.visit(ofPage, path, path.length);
    if (link.query === '') return;
    // An entry with a query names one page, not a folder.
    const pairs = canonicalPairs(link.query);
    this.pairSet = new Set(ignoreCase ? pairs.map((pair) => pair.toLowerCase()) : pairs);
    this.pairs = [...this.pairSet].sort();
    const open = [{ key: ofPage, from: 0 }];
    for (const { key, from } of open) {
      for (let at = from; at < this.pairs.length; at++) {
        const child = childKey(key, this.pairs[at]);
        if (this.visit(child, path, path.length)) open.push({ key: child, from: at + 1 });
      }
    }
  }
}

const moreSpecific = (entry: string | null, other: string | null): string | null =>
  entry !== null && (other === null || compareEntries(entry, other) > 0) ? entry : other;

function findOnHost(index: EntryIndex, hash: number, link: Link, start: number): string | null {
  const bit = filterBit(index.filter, hash);
  const kinds = (index.filter[bit >> 3] >> (bit & 7)) & (WHOLE_HOST | DEEP_HOST);
  if (kinds === 0) return null;
  const search = new HostSearch(index, start < 0 ? `www.${link.host}` : link.host.slice(start));
  if (kinds & DEEP_HOST) search.visitPaths(hash, link);
  else search.visit(hash, '', 0);
  return search.best;
}

/** The most specific entry that covers the link. */
export function findEntry(index: EntryIndex, link: Link): string | null {
  const { host } = link;
  let best: string | null = null;
  let hash = SEED;
  for (let at = host.length - 1; at >= Math.max(0, host.length - MAX_HOST_LENGTH); at--) {
    hash = step(hash, host.charCodeAt(at));
    if (at === 0 || host.charCodeAt(at - 1) === DOT) best = moreSpecific(findOnHost(index, hash, link, at), best);
  }
  // An entry for `www.a.example` covers `a.example` too, but not `mail.a.example`.
  return host.startsWith('www.') ? best : moreSpecific(findOnHost(index, extend(hash, '.www'), link, -1), best);
}
