import { basename, resolve } from 'node:path';
import { PhishsieveError } from '../error.js';
import type { GetOptions, GetResult } from '../inspect/net/get.js';
import { type FeedInput, MAX_FEED_BYTES } from '../lists/formats/source.js';
import { PRESETS, type Preset, presetNamed } from '../lists/presets.js';
import { percentDecode } from '../url/encoding.js';
import type { ListRecord, ListSource } from './catalog.js';
import { fileBytes } from './files.js';
import { shownSource } from './status.js';

/** Fetches a list. It must refuse private addresses unless `allowPrivate` is set, and reject a body that is cut short. */
export type Get = (url: string, options: GetOptions) => Promise<Pick<GetResult, 'status' | 'headers' | 'body'>>;

export interface Fetched extends Pick<ListRecord, 'etag' | 'lastModified'> {
  input: FeedInput;
  threat?: string;
  /** The reply did not say how long it is, and stops in the middle of a line. */
  endsInMidLine?: boolean;
}

const TIMEOUT_MS = 5 * 60_000;
const LINE_BREAK = 10;

export const defaultGet: Get = async (url, options) =>
  (await import('../inspect/net/get.js')).guardedGet(url, {
    proxy: process.env.PHISHSIEVE_PROXY || undefined,
    ...options,
  });

function requirePreset(name: string): Preset {
  const preset = presetNamed(name);
  if (preset) return preset;
  const names = PRESETS.map((known) => known.name).join(', ');
  throw new PhishsieveError('preset-unknown', `There is no preset "${name}". There are: ${names}.`);
}

/** The source as it is stored, and the name that its list gets unless another is given. */
export function resolveSource(source: ListSource): { source: ListSource; name: string } {
  const nameOf = (file: string): string =>
    file
      .replace(/(?:\.[a-z]{2,5})?(?:\.gz)?$/i, '')
      .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-')
      .replace(/^[._-]+/, '')
      .slice(0, 64) || 'list';
  if ('file' in source) return { source: { file: resolve(source.file) }, name: nameOf(basename(source.file)) };
  if ('preset' in source) {
    const { name } = requirePreset(source.preset);
    return { source: { preset: name }, name };
  }
  if (!/^https?:\/\//i.test(source.url) || !URL.canParse(source.url)) {
    throw new PhishsieveError('bad-url', "A list's address must be a valid http or https URL.");
  }
  const { href, hostname, pathname } = new URL(source.url);
  // Without an extension, the path's end may be a key.
  const file = /\/([\w.-]{1,40}\.[a-z]{2,5})$/i.exec(pathname)?.[1];
  return { source: { url: href, publicOnly: source.publicOnly || undefined }, name: nameOf(file ?? `${hostname}.txt`) };
}

/** A key is read at each request, and never stored. */
function addressOf({ url, keyed }: Preset): string {
  const key = keyed && process.env[keyed.variable];
  return key ? keyed.url.replace('{key}', encodeURIComponent(key)) : url;
}

function headersFor(
  { username, password }: URL,
  known: Pick<ListRecord, 'etag' | 'lastModified'>,
): Record<string, string> {
  const login = Buffer.from(percentDecode(`${username}:${password}`)).toString('base64');
  return {
    ...(username && { Authorization: `Basic ${login}` }),
    ...(known.etag && { 'If-None-Match': known.etag }),
    ...(known.lastModified && { 'If-Modified-Since': known.lastModified }),
  };
}

/** Null when the server says that the copy we know is current. */
export async function fetchSource(
  source: ListSource,
  get: Get,
  known: Pick<ListRecord, 'etag' | 'lastModified'> = {},
): Promise<Fetched | null> {
  if ('file' in source) return { input: fileBytes(source.file) };
  const preset = 'preset' in source ? requirePreset(source.preset) : undefined;
  const url = new URL('url' in source ? source.url : addressOf(preset as Preset));
  const { status, headers, body } = await get(url.href, {
    headers: headersFor(url, known),
    allowPrivate: 'url' in source && !source.publicOnly,
    maxBytes: MAX_FEED_BYTES,
    timeoutMs: TIMEOUT_MS,
  });
  if (status === 304 && (known.etag || known.lastModified)) return null;
  if (status !== 200) {
    const variable = preset?.keyed?.variable;
    const hint = variable && !process.env[variable] ? ` If it wants a key, put yours in ${variable}.` : '';
    throw new PhishsieveError('feed-status', `${shownSource(source)} answered with status ${status}.${hint}`);
  }
  const isFramed = headers['content-length'] ?? headers['transfer-encoding'] ?? headers['content-encoding'];
  return {
    input: body,
    threat: preset?.threat,
    etag: headers.etag,
    lastModified: headers['last-modified'],
    // JSON and gzip show by themselves whether they are whole.
    endsInMidLine: !isFramed && body.at(-1) !== LINE_BREAK && !'{[\x1f'.includes(String.fromCharCode(body[0])),
  };
}
