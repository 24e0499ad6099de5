import type { IncomingHttpHeaders } from 'node:http';
import { PhishsieveError } from '../../error.js';
import { withDeadline } from './deadline.js';
import { Network, type NetworkOptions } from './network.js';
import { request } from './request.js';

export interface GetOptions extends NetworkOptions {
  /** A network to share between requests, in place of the options that would make one. */
  network?: Network;
  /** After a redirect to another origin, only `Accept`, `User-Agent` and the `If-` headers are still sent. */
  headers?: Record<string, string>;
  /** For the whole exchange. Default: 30,000. */
  timeoutMs?: number;
  /** After decompression. Default: 16 MiB. */
  maxBytes?: number;
  /** Default: 5. */
  maxRedirects?: number;
  signal?: AbortSignal;
}

export interface GetResult {
  /** After redirects. */
  url: string;
  status: number;
  /** By lower-case name. */
  headers: IncomingHttpHeaders;
  body: Buffer;
}

const HARMLESS_HEADER = /^(?:accept$|user-agent$|if-)/i;

function parseUrl(text: string, base?: URL): URL {
  if (URL.canParse(text, base?.href)) return new URL(text, base);
  throw new PhishsieveError(
    'bad-url',
    base ? `${base.hostname} redirects to no valid URL.` : 'This is not a valid URL.',
  );
}

/**
 * A GET that refuses private addresses at every hop, bad certificates and redirects from https to http. Any status is
 * a result. Every failure is a `PhishsieveError`, and a body is whole or an error.
 * @example const { status, body } = await guardedGet('https://feed.example/list.txt', { maxBytes: 2 ** 26 });
 */
export function guardedGet(address: string, options: GetOptions = {}): Promise<GetResult> {
  const { timeoutMs = 30_000, maxBytes = 2 ** 24, maxRedirects = 5 } = options;
  return withDeadline(timeoutMs, options.signal, async (signal) => {
    const network = options.network ?? new Network(options);
    let headers: Record<string, string> = { 'User-Agent': 'phishsieve', ...options.headers };
    let url = parseUrl(address);
    for (let redirects = 0; redirects <= maxRedirects; redirects++) {
      const reply = await request(network, url, { signal, headers });
      if (reply.location === undefined) {
        const { bytes, cut } = await reply.read(maxBytes);
        if (cut) throw cut;
        return { url: url.href, status: reply.status, headers: reply.headers, body: bytes };
      }
      reply.close();
      const next = parseUrl(reply.location, url);
      if (url.protocol === 'https:' && next.protocol === 'http:') {
        throw new PhishsieveError('insecure-redirect', `${url.hostname} redirects from https to http.`);
      }
      if (next.origin !== url.origin) {
        headers = Object.fromEntries(Object.entries(headers).filter(([name]) => HARMLESS_HEADER.test(name)));
      }
      url = next;
    }
    throw new PhishsieveError('too-many-redirects', `There were more than ${maxRedirects} redirects.`);
  });
}
