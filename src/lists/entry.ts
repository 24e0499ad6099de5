import { PhishsieveError } from '../error.js';
import { queryPairs } from '../url/encoding.js';
import { type Link, parseLink } from '../url/link.js';
import { withoutWww } from '../url/owner.js';

/** DNS allows no longer host, so no entry has one. */
export const MAX_HOST_LENGTH = 253;

const ESCAPE = /%[0-9a-f]{2}/gi;
// Decoding these would change where a segment or a parameter ends.
const KEEPS_ESCAPE = /[^!-~]|[%/?#&=]/;
// Most entries are already in their canonical form, and need no parsing.
const CANONICAL = /^(?:[a-z0-9_-]{1,63}\.){1,3}[a-z]{2,24}(?:\/[\w~-][\w.~-]*)*$/;

/** One spelling for each text: `%41` is `A`, and `%2f` is `%2F`. */
function canonicalEscapes(text: string): string {
  if (!text.includes('%')) return text;
  return text.replace(ESCAPE, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return KEEPS_ESCAPE.test(character) ? escaped.toUpperCase() : character;
  });
}

/** Without doubled or trailing slashes, so the front page's path is empty. */
export function canonicalPath(path: string): string {
  return canonicalEscapes(path)
    .replace(/\/{2,}/g, '/')
    .replace(/\/$/, '');
}

export function canonicalPairs(query: string): string[] {
  return queryPairs(query).map(canonicalEscapes);
}

/** The entry that covers this link: `host/path?query`, with no scheme, user, port or fragment. */
export function entryOfLink(link: Link): string {
  const pairs = canonicalPairs(link.query);
  return link.host + canonicalPath(link.path) + (pairs.length ? `?${pairs.join('&')}` : '');
}

/**
 * Reads a domain, a host, a path prefix or a URL, in any form that `check` reads. Null when it is none of them.
 * @example parseEntry('hxxps://Host[.]example/kit/') // 'host.example/kit'
 */
export function parseEntry(text: string): string | null {
  if (CANONICAL.test(text)) return text;
  // `*.bad.example` and `.bad.example` say what a domain entry means anyway.
  const link = parseLink(text.trim().replace(/^\*?\./, ''));
  if ('problem' in link || link.host.length > MAX_HOST_LENGTH || link.host.includes('*')) return null;
  return entryOfLink(link);
}

export function invalidEntry(text: string, listName: string): PhishsieveError {
  const shown = JSON.stringify(String(text).slice(0, 200));
  return new PhishsieveError('invalid-entry', `${shown} in the list "${listName}" is not a domain, a host or a URL.`);
}

/** The parts of a canonical entry. */
export function splitEntry(entry: string): { host: string; path: string; pairs: string[] } {
  const queryAt = entry.indexOf('?');
  const location = queryAt < 0 ? entry : entry.slice(0, queryAt);
  const pathAt = location.indexOf('/');
  return {
    host: pathAt < 0 ? location : location.slice(0, pathAt),
    path: pathAt < 0 ? '' : location.slice(pathAt),
    pairs: queryAt < 0 ? [] : entry.slice(queryAt + 1).split('&'),
  };
}

/** Positive when `entry` is the more specific: by the longer host, then the longer path, then more parameters. */
export function compareEntries(entry: string, other: string): number {
  const [a, b] = [splitEntry(entry), splitEntry(other)];
  return (
    withoutWww(a.host).length - withoutWww(b.host).length ||
    a.path.length - b.path.length ||
    a.pairs.length - b.pairs.length
  );
}
