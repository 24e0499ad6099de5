import { basename } from 'node:path';
import { messageOf, PhishsieveError } from '../error.js';
import type { List } from '../lists/list.js';
import { SKIP_REASONS, type Skipped } from '../lists/report.js';
import { fileBytes } from '../store/files.js';
import { ListStore } from '../store/store.js';
import { notify, reportError } from './exit.js';
import type { DetectorFlags } from './options.js';
import { formatCount } from './terminal.js';

/** `2 would block a top site: google.com (line 7), apple.com (line 9)` */
export function describeSkipped({ reason, count, examples }: Skipped, most = 3): string {
  const shown = examples.slice(0, most).map(({ text, line }) => (line ? `${text} (line ${line})` : text));
  return `${formatCount(count)} ${SKIP_REASONS[reason]}: ${shown.join(', ')}${count > shown.length ? ', …' : ''}`;
}

/** Errors about a table's columns come from the table reader, which knows no flags. */
export function withColumnHint(error: unknown, hint: string): never {
  if (!(error instanceof PhishsieveError && error.code.startsWith('column-'))) throw error;
  throw new PhishsieveError(error.code, `${error.message} ${hint}`, { cause: error });
}

async function readListFile(path: string, action: List['action']): Promise<List[]> {
  const { readFeed } = await import('../lists/feed.js');
  const options = { name: basename(path), action, origin: 'user', subject: `The list ${path}` } as const;
  const { lists, report } = await readFeed(fileBytes(path), options).catch((error) =>
    withColumnHint(error, 'Store the list with: phishsieve lists add FILE --own --column NAME'),
  );
  for (const skipped of report.skipped) notify(`${path}: skipped ${describeSkipped(skipped)}`);
  for (const warning of report.warnings) notify(warning);
  return lists;
}

/** The lists of `--block` and `--allow`. */
export async function readListFiles(flags: DetectorFlags): Promise<List[]> {
  const lists: List[] = [];
  for (const action of ['block', 'allow'] as const) {
    for (const path of flags[action] ?? []) lists.push(...(await readListFile(path, action)));
  }
  return lists;
}

/** `3 days ago` */
export function describeAge(seconds: number): string {
  if (seconds < 60) return 'just now';
  const [size, unit] = seconds < 3600 ? [60, 'minute'] : seconds < 2 * 86_400 ? [3600, 'hour'] : [86_400, 'day'];
  const count = Math.floor(seconds / size);
  return `${formatCount(count)} ${unit}${count === 1 ? '' : 's'} ago`;
}

/** A store or a list that cannot be read is reported, and the command goes on without it. */
export async function readStoredLists(): Promise<List[]> {
  const store = new ListStore();
  const onError = (error: unknown): void => reportError(messageOf(error));
  try {
    for (const { name, stale, kind, ageSeconds } of await store.status()) {
      if (!stale || kind === 'file') continue;
      notify(
        `The list "${name}" is stale: it was last fetched ${describeAge(ageSeconds)}. Run: phishsieve lists update`,
      );
    }
    return await store.load({ onError });
  } catch (error) {
    onError(error);
    return [];
  }
}
