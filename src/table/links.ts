import { parse } from 'tldts';

/** From the surest name for a column of links to the least sure. They are matched against `wordsOf` a name. */
const URL_NAMES = [
  /^urls?$/,
  /^(uri|link|href)s?$/,
  /\b(url|uri|link|href)s?\b/,
  /\b(domain|host|hostname|site|website|address|indicator|ioc)s?\b/,
];

/** "Request_URL" and "requestUrl" both become "request url". */
export function wordsOf(name: string): string {
  return name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase();
}

/** 0 if the name does not suggest links; otherwise the surer, the higher. */
export function urlNameRank(name: string): number {
  const words = wordsOf(name);
  const index = URL_NAMES.findIndex((pattern) => pattern.test(words));
  return index < 0 ? 0 : URL_NAMES.length - index;
}

/** A name of this rank or above means links, whatever the cells hold. */
export const SURE_RANK = URL_NAMES.length - 1;

export function hasScheme(cell: string): boolean {
  return /^\s*<?[a-z]+\[?:\]?\/\//i.test(cell);
}

/** Enough to tell columns apart: `hxxp://a[.]com/x` and `a.com` pass; `1.5`, `84755.txt` and `ann@a.com` do not. */
export function looksLikeLink(cell: string): boolean {
  if (hasScheme(cell)) return true;
  const host = /^[\p{L}\p{N}_.-]+(?=$|[/?#]|:\d)/u.exec(cell.trim().replaceAll('[.]', '.'))?.[0] ?? '';
  const { domain, isIcann, publicSuffix } = parse(host);
  return domain !== null && (isIcann === true || publicSuffix === 'example' || publicSuffix === 'test');
}
