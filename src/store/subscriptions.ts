/** Lists that are read whole from a source. The slow work comes first, and the store is claimed only to write. */
import { messageOf, PhishsieveError } from '../error.js';
import { looksCutShort, readFeed } from '../lists/feed.js';
import type { FeedInput } from '../lists/formats/source.js';
import type { FeedReport } from '../lists/report.js';
import { checkName, type ListRecord, type ListSource, readCatalog, recordNamed, withRecord } from './catalog.js';
import { type Context, OWN_LISTS } from './context.js';
import { encodeParts, readParts } from './list-file.js';
import { defaultGet, type Fetched, fetchSource, resolveSource } from './sources.js';
import { type ListStatus, shownSource, statusOf } from './status.js';

export interface AddOptions {
  /** Default: the preset's or the file's. */
  name?: string;
  /** Default: `block`. */
  action?: ListRecord['action'];
  /** The entries are the user's own: they come before any feed's, and none is left out. Default: for an allow file. */
  own?: boolean;
  /** A table's column of entries, by name or by number from 1. */
  column?: string;
  /** Take the place of another list of the same name. */
  replace?: boolean;
}

export interface UpdateResult extends ListStatus {
  /** After `failed`, the old entries stay in force and `error` says why. */
  outcome: 'updated' | 'unchanged' | 'failed';
}

type Settings = Pick<ListRecord, 'name' | 'action' | 'origin' | 'source' | 'column'>;

const isSameList = (a: Settings, b: Settings): boolean =>
  a.name === b.name && a.action === b.action && JSON.stringify(a.source) === JSON.stringify(b.source);

const subjectOf = ({ source, name }: Settings): string => (source ? shownSource(source) : `The list "${name}"`);

async function compile(
  context: Context,
  settings: Settings,
  { input, threat, etag, lastModified }: Fetched,
): Promise<{ bytes: Uint8Array; record: Omit<ListRecord, 'file'> & { report: FeedReport } }> {
  const { name, action, origin, source, column } = settings;
  const model = origin === 'feed' && action === 'block' ? await context.model() : undefined;
  const now = context.now();
  const { lists, report } = await readFeed(input, {
    name,
    action,
    origin,
    column,
    threat,
    model,
    now,
    subject: subjectOf(settings),
  });
  const record = {
    name,
    action,
    origin,
    source,
    column,
    etag,
    lastModified,
    count: report.taken,
    checkedAt: now,
    report,
  };
  return { bytes: encodeParts(lists), record };
}

/** Throws if the new copy seems to be only a part of the list. */
function refuseIfCut(old: ListRecord, fetched: Fetched, report: FeedReport): void {
  if (!old.source || 'file' in old.source) return;
  const shrinks = looksCutShort(old.report as FeedReport, report);
  if (!shrinks && !fetched.endsInMidLine) return;
  const sign = shrinks ? `has ${report.taken} entries where it had ${old.count}` : 'stops in the middle of a line';
  throw new PhishsieveError(
    'feed-shrunk',
    `${subjectOf(old)} ${sign}, so it may be cut short. Force the update to take it.`,
  );
}

export async function addList(
  context: Context,
  given: ListSource | { text: FeedInput },
  options: AddOptions,
): Promise<ListStatus> {
  const { source, name } = 'text' in given ? { source: undefined, name: '' } : resolveSource(given);
  const { action = 'block', column } = options;
  const isOwn = options.own ?? (action === 'allow' && (!source || 'file' in source));
  const settings: Settings = {
    name: checkName(options.name ?? name),
    action,
    origin: isOwn ? 'user' : 'feed',
    source,
    column,
  };
  /** The same list, if it is being added again. */
  const earlierCopy = (records: ListRecord[]): ListRecord | undefined => {
    const other = options.replace ? undefined : records.find((record) => record.name === settings.name);
    const isReserved = Object.values(OWN_LISTS).includes(settings.name);
    if (!isReserved && (!other || (source && isSameList(other, settings)))) return other;
    throw new PhishsieveError(
      'list-exists',
      `Another list is called "${settings.name}". Choose another name, or replace it.`,
    );
  };
  const old = earlierCopy(await readCatalog(context.folder));
  const fetched = source
    ? ((await fetchSource(source, context.get ?? defaultGet)) as Fetched)
    : { input: (given as { text: FeedInput }).text };
  const { bytes, record } = await compile(context, settings, fetched);
  if (old) refuseIfCut(old, fetched, record.report);
  const records = await context.commit(async (current, save) => {
    earlierCopy(current);
    return withRecord(current, { ...record, file: await save(bytes) });
  });
  return statusOf(recordNamed(records, settings.name), context.now());
}

export async function updateList(context: Context, name: string, force: boolean): Promise<UpdateResult> {
  const old = recordNamed(await readCatalog(context.folder), name);
  if (!old.source) throw new PhishsieveError('list-kind', `The list "${name}" has no source to update it from.`);
  const startedAt = context.now();
  const settle = async (
    outcome: UpdateResult['outcome'],
    changes: Partial<ListRecord>,
    bytes?: Uint8Array,
  ): Promise<UpdateResult> => {
    const records = await context.commit(async (current, save) => {
      // Meanwhile the list may have been removed, replaced, or updated by a request made later than ours.
      const record = current.find((other) => isSameList(other, old) && other.origin === old.origin);
      if (!record || (record.file !== old.file && (!bytes || record.checkedAt > startedAt))) return current;
      return withRecord(current, {
        ...record,
        failure: undefined,
        ...changes,
        file: bytes ? await save(bytes) : record.file,
      });
    });
    return { outcome, ...statusOf(recordNamed(records, name), context.now()) };
  };

  try {
    // "Not modified" is no use if our copy is damaged.
    const isIntact =
      !force && (old.etag || old.lastModified) && (await readParts(context.folder, old).catch(() => null));
    const fetched = await fetchSource(old.source, context.get ?? defaultGet, isIntact ? old : {});
    if (fetched === null) return await settle('unchanged', { checkedAt: startedAt });
    const { bytes, record } = await compile(context, old, fetched);
    if (!force) refuseIfCut(old, fetched, record.report);
    return await settle('updated', { ...record, checkedAt: startedAt }, bytes);
  } catch (error) {
    const failure = { at: context.now(), message: messageOf(error) };
    // On a full disk even this note cannot be written.
    const noted = await settle('failed', { failure }).catch(() => statusOf(old, failure.at));
    return { ...noted, outcome: 'failed', error: failure.message };
  }
}
