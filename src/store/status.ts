import { presetNamed } from '../lists/presets.js';
import type { FeedReport } from '../lists/report.js';
import type { ListRecord, ListSource } from './catalog.js';

/** A stored list, as it may be shown: keys and passwords in its address are hidden. */
export interface ListStatus extends Pick<ListRecord, 'name' | 'action' | 'origin'> {
  /** `entries`: kept entry by entry. `text`: given once, with nowhere to update it from. */
  kind: 'preset' | 'url' | 'file' | 'text' | 'entries';
  source: string | null;
  /** At the last change: entries may have expired since. */
  entries: number;
  /** When the entries were last known to be the source's, in ISO 8601. */
  checkedAt: string;
  ageSeconds: number;
  stale: boolean;
  /** Why the last update failed. */
  error: string | null;
  terms: string | null;
  report: FeedReport | null;
}

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
// Most phishing pages are gone within two days. A file is more often a standing list.
const STALE_AFTER: Partial<Record<ListStatus['kind'], number>> = { preset: 2 * DAY, url: 2 * DAY, file: 30 * DAY };
const REFRESH_MINUTES = 60;

export function shownSource(source: ListSource): string {
  if ('file' in source) return source.file;
  if ('preset' in source) return presetNamed(source.preset)?.url ?? source.preset;
  const { origin, pathname, search } = new URL(source.url);
  return origin + pathname.replace(/(?=[a-z]*\d)[a-z\d]{20,}/gi, '…') + (search && '?…');
}

function kindOf({ source, report }: ListRecord): ListStatus['kind'] {
  if (!source) return report ? 'text' : 'entries';
  return 'file' in source ? 'file' : 'preset' in source ? 'preset' : 'url';
}

const presetOf = ({ source }: ListRecord): ReturnType<typeof presetNamed> =>
  source && 'preset' in source ? presetNamed(source.preset) : undefined;

export function statusOf(record: ListRecord, now: number): ListStatus {
  const { name, action, origin, source, checkedAt } = record;
  const kind = kindOf(record);
  const preset = presetOf(record);
  return {
    name,
    action,
    origin,
    kind,
    source: source ? shownSource(source) : null,
    entries: record.count,
    checkedAt: new Date(checkedAt).toISOString(),
    ageSeconds: Math.max(0, Math.floor((now - checkedAt) / 1000)),
    stale: now - checkedAt > (STALE_AFTER[kind] ?? Number.POSITIVE_INFINITY),
    error: record.failure?.message ?? null,
    terms: preset ? `${preset.terms} ${preset.termsUrl}` : null,
    report: record.report ?? null,
  };
}

/** A failed attempt counts too, so that a publisher who is down is not asked again and again. */
export function isDue(record: ListRecord, now: number): boolean {
  const interval = (presetOf(record)?.refreshMinutes ?? REFRESH_MINUTES) * MINUTE;
  return record.source !== undefined && now - (record.failure?.at ?? record.checkedAt) >= interval;
}
