import { percentDecode } from './encoding.js';

/** Of a longer URL, only the host and this many characters are read. */
export const MAX_URL_LENGTH = 65_536;

/** Converting an international host takes quadratic time. DNS allows 253 characters. */
export const MAX_INTERNATIONAL_HOST_LENGTH = 1024;

const KEPT_USER_INFO = 256;
const START = /^((?:https?|ftp|wss?):)?[/\\]*([^/\\?#]*)/i;

/** The part of a URL's text between its scheme and its path. */
export function authorityOf(text: string): string {
  return START.exec(text)?.[2] ?? '';
}

function shortenHost(host: string): string {
  if (!/[^ -$&-~]/.test(host)) return host.slice(-MAX_URL_LENGTH);
  const visible = percentDecode(host).replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  return visible.slice(-MAX_INTERNATIONAL_HOST_LENGTH).replace(/[/\\?#@%]/g, encodeURIComponent);
}

/** Cuts a long URL down. Padding may stand before the host too, so cutting only the end could change the host. */
export function shorten(text: string): string {
  const [start, scheme, authority] = START.exec(text) as RegExpExecArray;
  const hostAt = authority.lastIndexOf('@') + 1;
  const userInfo = authority.slice(Math.max(0, hostAt - KEPT_USER_INFO), hostAt);
  const host = authority.slice(hostAt);
  const keptHost = host.length > MAX_INTERNATIONAL_HOST_LENGTH ? shortenHost(host) : host;
  return `${scheme ? `${scheme}//` : ''}${userInfo}${keptHost}${text.slice(start.length, start.length + MAX_URL_LENGTH)}`;
}
