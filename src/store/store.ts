import { join, resolve } from 'node:path';
import type { FeedInput } from '../lists/formats/source.js';
import type { Popularity } from '../lists/guard.js';
import type { List } from '../lists/list.js';
import { type ListRecord, type ListSource, readCatalog, recordNamed } from './catalog.js';
import type { Context } from './context.js';
import type { EntryChange, EntryOptions } from './entries.js';
import { defaultHome, LISTS_FOLDER } from './home.js';
import { firstExpiry, type ListPart, readParts, withoutExpired } from './list-file.js';
import type { Get } from './sources.js';
import { isDue, type ListStatus, statusOf } from './status.js';
import type { AddOptions, UpdateResult } from './subscriptions.js';

export interface StoreOptions {
  /** Default: `PHISHSIEVE_HOME`, or else the platform's data folder. */
  home?: string;
  /** Fetches lists. Default: the guarded GET that inspection uses. */
  get?: Get;
  /** Knows the top sites. Default: the shipped model, loaded when a feed is first read. */
  model?: Popularity;
  now?: () => number;
}

export interface LoadOptions {
  /** Default: all. */
  names?: readonly string[];
  /** Takes the error of each list that cannot be read, and the others still load. Without it, the first one throws. */
  onError?: (error: unknown) => void;
}

interface Loaded {
  parts: ListPart[];
  lists: List[];
  /** When its first entry expires. */
  until: number;
}

/**
 * The lists on disk. Any number of processes may read and change one store at once. What writes is loaded on first
 * use, as every command opens the store.
 * @example
 * const store = new ListStore();
 * await store.add({ preset: 'openphish' });
 * const detector = await createDetector({ lists: await store.load() });
 */
export class ListStore {
  readonly folder: string;
  private readonly context: Context;
  /** By file. */
  private readonly loaded = new Map<string, Loaded>();

  constructor({ home, get, model, now = Date.now }: StoreOptions = {}) {
    this.folder = join(resolve(home ?? defaultHome()), LISTS_FOLDER);
    // A list's address may hold a key. A folder that was chosen may be meant for a service's account too.
    const mode = (home ?? process.env.PHISHSIEVE_HOME) ? 0o777 : 0o700;
    let popularity = model;
    this.context = {
      folder: this.folder,
      get,
      now,
      model: async () => (popularity ??= (await (await import('../index.js')).createDetector()).model),
      commit: async (change) => (await import('./transaction.js')).commit(this.folder, mode, change),
    };
  }

  /** The lists in force, for `createDetector({ lists })` or `detector.withLists`. Only what has changed is read again. */
  async load(options: LoadOptions = {}): Promise<List[]> {
    for (;;) {
      const records = await readCatalog(this.folder);
      for (const file of this.loaded.keys())
        if (!records.some((record) => record.file === file)) this.loaded.delete(file);
      const chosen = options.names?.map((name) => recordNamed(records, name)) ?? records;
      const results = await Promise.allSettled(chosen.map((record) => this.listsOf(record)));
      const failed = chosen.filter((_, at) => results[at].status === 'rejected');
      // A writer may have replaced a list between the two reads.
      const latest = failed.length > 0 ? await readCatalog(this.folder) : records;
      if (failed.some(({ file }) => !latest.some((record) => record.file === file))) continue;
      return results.flatMap((result) => {
        if (result.status === 'fulfilled') return result.value;
        if (!options.onError) throw result.reason;
        options.onError(result.reason);
        return [];
      });
    }
  }

  /**
   * Calls `onChange` with the lists in force: now, and whenever any process changes them or an entry expires. Gives
   * the way to stop. It keeps no process alive.
   * @example const stop = await store.watch((lists) => { detector = detector.withLists(lists); });
   */
  async watch(
    onChange: (lists: List[]) => void,
    options: { intervalMs?: number; onError?: (error: unknown) => void } = {},
  ): Promise<() => void> {
    const { intervalMs = 1000, onError = console.error } = options;
    let current: List[] | undefined;
    let reported: string[] = [];
    let timer: NodeJS.Timeout | undefined;
    let isStopped = false;
    const look = async (): Promise<void> => {
      const errors: unknown[] = [];
      const note = (error: unknown): undefined => void errors.push(error);
      const lists = (await this.load({ onError: note }).catch(note)) ?? current ?? [];
      if (isStopped) return;
      timer = setTimeout(look, intervalMs).unref();
      for (const error of errors) if (!reported.includes(String(error))) onError(error);
      reported = errors.map(String);
      if (current?.length === lists.length && current.every((list, at) => list === lists[at])) return;
      current = lists;
      onChange(lists);
    };
    await look();
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }

  /** Every list, or those named. It reads no entries. */
  async status(names?: readonly string[]): Promise<ListStatus[]> {
    const records = await readCatalog(this.folder);
    return (names?.map((name) => recordNamed(records, name)) ?? records).map((record) =>
      statusOf(record, this.context.now()),
    );
  }

  /** Reads a list and stores it. A list given as `text` needs a name, and cannot be updated. */
  async add(source: ListSource | { text: FeedInput }, options: AddOptions = {}): Promise<ListStatus> {
    return (await import('./subscriptions.js')).addList(this.context, source, options);
  }

  /** Reads a list from its source again. A failure is an outcome. `force` takes a copy that seems cut short. */
  async update(name: string, options: { force?: boolean } = {}): Promise<UpdateResult> {
    return (await import('./subscriptions.js')).updateList(this.context, name, options.force ?? false);
  }

  /** The names of the lists that a schedule should update now, at the pace that each publisher allows. */
  async due(): Promise<string[]> {
    return (await readCatalog(this.folder))
      .filter((record) => isDue(record, this.context.now()))
      .map(({ name }) => name);
  }

  async remove(name: string): Promise<void> {
    await this.context.commit(async (records) => records.toSpliced(records.indexOf(recordNamed(records, name)), 1));
  }

  /** Blocks or allows domains, hosts, path prefixes or URLs: all of them, or none if one cannot be read. */
  async addEntries(entries: readonly string[], options: EntryOptions = {}): Promise<EntryChange[]> {
    return (await import('./entries.js')).addEntries(this.context, entries, options);
  }

  /** Takes entries out of `list`, or out of every list that is kept entry by entry. */
  async removeEntries(entries: readonly string[], list?: string): Promise<EntryChange[]> {
    return (await import('./entries.js')).removeEntries(this.context, entries, list);
  }

  private async listsOf(record: ListRecord): Promise<List[]> {
    const { name, action, origin, file } = record;
    const now = this.context.now();
    const known = this.loaded.get(file);
    if (known && known.until > now) return known.lists;
    const parts = (known?.parts ?? (await readParts(this.folder, record))).map((part) => withoutExpired(part, now));
    const lists = parts.map(({ threat, index }) => ({ name, action, origin, threat, index }));
    this.loaded.set(file, { parts, lists, until: Math.min(...parts.map(firstExpiry)) });
    return lists;
  }
}

/**
 * The stored lists, as every command applies them.
 * @example const detector = await createDetector({ lists: await loadStoredLists() });
 */
export function loadStoredLists(options: Pick<StoreOptions, 'home'> & LoadOptions = {}): Promise<List[]> {
  return new ListStore(options).load(options);
}
