import { PhishsieveError } from '../error.js';
import { queryPairs } from '../url/encoding.js';
import { type Link, linkOrNull } from '../url/link.js';
import { withoutWww } from '../url/owner.js';

/** DNS allows no longer host, so no entry has one. */
export const MAX_HOST_LENGTH = 253;

const ESCAPE = /%[0-9a-f]{2}/gi;
// Decoding these would change where a segment or a parameter ends.
const KEEPS_ESCAPE = /[^!-~]|[%/\\?#&=]/;
// What both `URL` and `canonicalEscapes` leave as it is.
const KEPT_ESCAPE = '%(?:2[0356F]|3[DF]|[89A-F][0-9A-F])';
const PLAIN_SEGMENT = `/(?!\\.)(?:[\\w.~@+,=:!$-]|${KEPT_ESCAPE})+`;
const PLAIN_PAIR = `(?:[\\w.~@+,=:!$/-]|${KEPT_ESCAPE})+`;
// Most entries hold their canonical form as it stands, and need no parsing. It captures the page and the query.
const PLAIN = new RegExp(
  `^(?:https?://)?((?:[a-z0-9_-]{1,55}\\.){1,4}[a-z]{2,24}(?:${PLAIN_SEGMENT})*)/?(\\?${PLAIN_PAIR}(?:&${PLAIN_PAIR})*)?$`,
);
const MAX_PLAIN_LENGTH = 2000;
// `URL` also takes `ba*d.example` for a host.
const REAL_HOST = /^(?:[\w-]+(?:\.[\w-]+)*|\[.*\])$/;
// `192.0.2.0/24` is no path, a tab would be dropped from between two words, and `a.example,clean` is a table's row.
const NO_ENTRY = /^[\d.]+\/\d\d?$|\t|^(?:\w+:\/\/)?[\w.-]+[,;]\s*\S/;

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
  const tidy = /[%&]|\/\//.test(path)
    ? canonicalEscapes(path)
        .replace(/&(?:amp;)+/g, '&')
        .replace(/\/{2,}/g, '/')
    : path;
  return tidy.endsWith('/') ? tidy.slice(0, -1) : tidy;
}

export function canonicalPairs(query: string): string[] {
  return queryPairs(query).map(canonicalEscapes);
}

/** The entry that covers this link: `host/path?query`, with no scheme, user, port or fragment. */
function entryOfLink(link: Link): string {
  const pairs = canonicalPairs(link.query);
  return link.host + canonicalPath(link.path) + (pairs.length ? `?${pairs.join('&')}` : '');
}

/**
 * Reads a domain, a host, a path prefix or a URL, in any form that `check` reads. Null when it is none of them.
 * @example parseEntry('hxxps://Host[.]example/kit/') // 'host.example/kit'
 */
export function parseEntry(text: string): string | null {
  const plain = text.length <= MAX_PLAIN_LENGTH ? PLAIN.exec(text) : null;
  if (plain) return plain[2] ? plain[1] + plain[2] : plain[1];
  // `*.bad.example`, `.bad.example` and `bad.example/kit/*` say what an entry means anyway.
  const bare = text.trim().replace(/^((?:\*|https?):\/\/)?\*?\.|^\*:\/\/|(?<=\/)\*$/g, '');
  const link = NO_ENTRY.test(bare) ? null : linkOrNull(bare);
  return link && link.host.length <= MAX_HOST_LENGTH && REAL_HOST.test(link.host) ? entryOfLink(link) : null;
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
