import { base64Text, percentDecode, queryValue } from './encoding.js';
import type { Link } from './link.js';

const RUN_LENGTHS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const SHORTEST_RUN = 2;

const utf8Length = (character: string): number => new TextEncoder().encode(character).length;

/**
 * Version 3 takes special characters out of the URL and appends them in base64: `/v3/__https://a.example/b*c__;Kw!!`.
 * `*` stands for one of them, and `**X` for a run whose length in UTF-8 bytes X gives.
 */
function restoreVersion3(wrapped: string): string {
  const end = wrapped.lastIndexOf('__;');
  if (end < 0) return wrapped.replace(/__$/, '');
  const removed = [...(base64Text(wrapped.slice(end + 3).split('!', 1)[0]) ?? '')];
  let next = 0;
  // A run may end inside a character; the next run then starts with that character's first bytes.
  let bytesOwed = 0;
  return wrapped.slice(0, end).replace(/\*(?:\*([\w-]))?/g, (mark, run: string | undefined) => {
    if (next >= removed.length) return mark;
    if (run === undefined) return removed[next++];
    const first = next;
    bytesOwed += RUN_LENGTHS.indexOf(run) + SHORTEST_RUN;
    while (next < removed.length && utf8Length(removed[next]) <= bytesOwed) bytesOwed -= utf8Length(removed[next++]);
    return removed.slice(first, next).join('');
  });
}

export function proofpointTarget(link: Link): string | null {
  if (link.path.startsWith('/v3/__')) return restoreVersion3(link.href.slice(link.href.indexOf('/v3/__') + 6));
  const target = queryValue(link.query, 'u');
  if (target === null || link.path.startsWith('/v1/')) return target;
  return link.path.startsWith('/v2/') ? percentDecode(target.replaceAll('-', '%').replaceAll('_', '/')) : null;
}
