import { redactUrl } from '../url/redact.js';
import { parseEntry, splitEntry } from './entry.js';
import { entriesOf } from './entry-index.js';
import { type Popularity, tooBroad } from './guard.js';
import type { List } from './list.js';

/** The entry without recipients' addresses, and without a parameter that held nothing else. */
export function withoutAddresses(entry: string): string {
  const redacted = redactUrl(entry);
  if (redacted === entry) return entry;
  const before = new Set(splitEntry(entry).pairs);
  const { host, path, pairs } = splitEntry(redacted);
  const kept = pairs.filter((pair) => before.has(pair) || !/^[^=]*=$/.test(pair));
  return parseEntry(`https://${host}${path}?${kept.join('&')}`) ?? redacted;
}

/**
 * A list's entries, fit for sharing. One that would cover a platform or a top site without its address is left out.
 * @example [...sharedEntries(list)] // ['bad.example/login'], for the entry bad.example/login?to=ann@corp.example
 */
export function* sharedEntries(list: List, model?: Popularity): Generator<string> {
  const changed = new Set<string>();
  for (const entry of entriesOf(list.index)) {
    const shared = withoutAddresses(entry);
    if (shared === entry) yield entry;
    // An allow entry must never grow.
    else if (list.action === 'block' && !changed.has(shared) && !tooBroad(shared, model)) {
      changed.add(shared);
      yield shared;
    }
  }
}
