/**
 * A set of list entries in five typed arrays, so that a million of them take little memory and can be stored and
 * opened without parsing.
 *
 * Each entry is filed in an open-addressing table under a hash of its host, its path and, if it has a query, one of
 * its parameters. A lookup hashes each suffix of the link's host, each prefix of its path and each of its parameters,
 * so its cost depends on the link and never on the list. A bit for each host says whether it has entries with a path
 * or a query at all, which spares most links the path work. Every hit is confirmed against the entry's text.
 */
import { scramble } from '../learn/random.js';
import type { Link } from '../url/link.js';
import { canonicalPairs, canonicalPath, compareEntries, MAX_HOST_LENGTH, splitEntry } from './entry.js';

export interface EntryIndex {
  /** Paths and queries match in any letter case, as in uBlock's format. */
  ignoreCase: boolean;
  /** The canonical entries, which are ASCII, end to end. */
  text: Uint8Array;
  /** Entry `n` is `text` from `starts[n]` to `starts[n + 1]`. */
  starts: Uint32Array;
  /** By slot: the key, and the entry's number plus one. Zero marks a free slot. */
  keys: Int32Array;
  numbers: Uint32Array;
  deepHosts: Uint8Array;
}

const SEED = 0x811c9dc5 | 0;
const DOT = 46;
const SLASH = 47;
const ascii = new TextDecoder();

const step = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);

function extend(hash: number, text: string): number {
  let extended = hash;
  for (let at = 0; at < text.length; at++) extended = step(extended, text.charCodeAt(at));
  return extended;
}

/** Hosts are hashed from the right, so that one pass gives the hash of every suffix. */
function hostHash(host: string): number {
  let hash = SEED;
  for (let at = host.length - 1; at >= 0; at--) hash = step(hash, host.charCodeAt(at));
  return hash;
}

const pairKey = (locationHash: number, pair: string): number => scramble(locationHash) ^ extend(SEED, pair);
const slotOf = (index: EntryIndex, key: number): number => scramble(key) & (index.keys.length - 1);
const nextSlot = (index: EntryIndex, slot: number): number => (slot + 1) & (index.keys.length - 1);
const deepHostBit = (index: EntryIndex, hash: number): number => scramble(hash) & (index.deepHosts.length * 8 - 1);

export const entryCount = (index: EntryIndex): number => index.starts.length - 1;

export function entryAt(index: EntryIndex, number: number): string {
  return ascii.decode(index.text.subarray(index.starts[number], index.starts[number + 1]));
}

/** The first slot from `slot` on that holds `key`, or else the free one that ends the run. */
function seek(index: EntryIndex, key: number, from: number): number {
  let slot = from;
  while (index.numbers[slot] !== 0 && index.keys[slot] !== key) slot = nextSlot(index, slot);
  return slot;
}

const hasKey = (index: EntryIndex, key: number): boolean => index.numbers[seek(index, key, slotOf(index, key))] !== 0;

function entriesUnder(index: EntryIndex, key: number): string[] {
  const entries: string[] = [];
  let slot = seek(index, key, slotOf(index, key));
  for (; index.numbers[slot] !== 0; slot = seek(index, key, nextSlot(index, slot))) {
    entries.push(entryAt(index, index.numbers[slot] - 1));
  }
  return entries;
}

function grown<Items extends Uint8Array | Uint32Array>(items: Items, needed: number): Items {
  if (needed <= items.length) return items;
  const larger = new (items.constructor as new (length: number) => Items)(Math.max(needed, items.length * 2));
  larger.set(items);
  return larger;
}

/** Takes entries one at a time, so that a file of them never has to be in memory as strings. */
export class EntryIndexBuilder {
  private count = 0;
  private readonly index: EntryIndex;
  private hashesOfDeepHosts: Uint32Array = new Uint32Array(16);
  private deepCount = 0;

  constructor(ignoreCase = false) {
    this.index = {
      ignoreCase,
      text: new Uint8Array(256),
      starts: new Uint32Array(16),
      keys: new Int32Array(16),
      numbers: new Uint32Array(16),
      deepHosts: new Uint8Array(0),
    };
  }

  /** `canonical` comes from `parseEntry`. False when the entry was there already. */
  add(canonical: string): boolean {
    const { index } = this;
    const entry = index.ignoreCase ? canonical.toLowerCase() : canonical;
    const { host, path, pairs } = splitEntry(entry);
    const ofHost = hostHash(host);
    const ofLocation = extend(ofHost, path);
    // Of `?lang=en&id=7`, a parameter that no other entry is filed under keeps every run short.
    const candidates = pairs.length ? pairs.map((pair) => pairKey(ofLocation, pair)) : [ofLocation];
    let key = ofLocation;
    for (key of candidates) {
      if (!hasKey(index, key)) break;
      if (entriesUnder(index, key).includes(entry)) return false;
    }

    const start = index.starts[this.count];
    index.text = grown(index.text, start + entry.length);
    for (let at = 0; at < entry.length; at++) index.text[start + at] = entry.charCodeAt(at);
    index.starts = grown(index.starts, this.count + 2);
    index.starts[++this.count] = start + entry.length;
    if (this.count * 2 > index.keys.length) this.doubleTable();
    this.file(key, this.count);
    if (entry.length > host.length) {
      this.hashesOfDeepHosts = grown(this.hashesOfDeepHosts, this.deepCount + 1);
      this.hashesOfDeepHosts[this.deepCount++] = ofHost;
    }
    return true;
  }

  finish(): EntryIndex {
    const index = {
      ...this.index,
      text: this.index.text.subarray(0, this.index.starts[this.count]),
      starts: this.index.starts.subarray(0, this.count + 1),
      deepHosts: new Uint8Array(this.hashesOfDeepHosts.length * 2),
    };
    for (const hash of this.hashesOfDeepHosts.subarray(0, this.deepCount)) {
      const bit = deepHostBit(index, hash);
      index.deepHosts[bit >> 3] |= 1 << (bit & 7);
    }
    return index;
  }

  private file(key: number, number: number): void {
    const { index } = this;
    let slot = slotOf(index, key);
    while (index.numbers[slot] !== 0) slot = nextSlot(index, slot);
    index.keys[slot] = key;
    index.numbers[slot] = number;
  }

  private doubleTable(): void {
    const { keys, numbers } = this.index;
    this.index.keys = new Int32Array(keys.length * 2);
    this.index.numbers = new Uint32Array(keys.length * 2);
    for (let slot = 0; slot < keys.length; slot++) if (numbers[slot] !== 0) this.file(keys[slot], numbers[slot]);
  }
}

/** The entry on exactly this host with the longest path, and then the most parameters, that covers the link. */
function findOnHost(index: EntryIndex, host: string, hash: number, isDeepHost: boolean, link: Link): string | null {
  const fold = (text: string): string => (index.ignoreCase ? text.toLowerCase() : text);
  const path = isDeepHost ? fold(canonicalPath(link.path)) : '';
  const pairs = new Set(isDeepHost ? canonicalPairs(link.query).map(fold) : []);
  let best: string | null = null;
  let ofLocation = hash;
  for (let end = 0; end <= path.length; end++) {
    if (end === path.length || path.charCodeAt(end) === SLASH) {
      const keys = [ofLocation];
      // An entry with a query names one page, not a folder.
      if (end === path.length) for (const pair of pairs) keys.push(pairKey(ofLocation, pair));
      for (const entry of keys.flatMap((key) => entriesUnder(index, key))) {
        const parts = splitEntry(entry);
        const covers =
          parts.host === host && parts.path === path.slice(0, end) && parts.pairs.every((pair) => pairs.has(pair));
        if (covers && (best === null || compareEntries(entry, best) > 0)) best = entry;
      }
    }
    ofLocation = step(ofLocation, path.charCodeAt(end));
  }
  return best;
}

function findUnder(index: EntryIndex, host: string, start: number, hash: number, link: Link): string | null {
  const bit = deepHostBit(index, hash);
  const isDeepHost = (index.deepHosts[bit >> 3] & (1 << (bit & 7))) !== 0;
  return isDeepHost || hasKey(index, hash) ? findOnHost(index, host.slice(start), hash, isDeepHost, link) : null;
}

/** The most specific entry that covers the link. */
export function findEntry(index: EntryIndex, link: Link): string | null {
  // An entry for `www.a.example` covers `a.example` too, but not `mail.a.example`.
  const host = link.host.startsWith('www.') ? link.host : `www.${link.host}`;
  let best: string | null = null;
  let hash = SEED;
  for (let at = host.length - 1; at >= Math.max(0, host.length - MAX_HOST_LENGTH); at--) {
    hash = step(hash, host.charCodeAt(at));
    if (at > 0 && host.charCodeAt(at - 1) !== DOT) continue;
    const entry = findUnder(index, host, at, hash, link);
    if (entry !== null && (best === null || compareEntries(entry, best) > 0)) best = entry;
  }
  return best;
}
