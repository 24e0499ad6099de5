import { hash, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';

const digestOf = (key: string): Buffer => hash('sha256', key, 'buffer');

/** Only Google's clients may put the key in the address, where proxies log it. */
function keyOf({ headers, query, routeOptions }: FastifyRequest): unknown {
  const own = headers['x-api-key'] ?? /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  if (own !== undefined || !routeOptions.config.google) return own;
  return headers['x-goog-api-key'] ?? (query as { key?: unknown }).key;
}

/** Gives the test of whether a request may be served. Without keys, each may. */
export function createKeyCheck(keys: readonly string[]): (request: FastifyRequest) => boolean {
  const digests = keys.map(digestOf);
  return (request) => {
    if (digests.length === 0) return true;
    const key = keyOf(request);
    if (typeof key !== 'string') return false;
    const given = digestOf(key);
    return digests.some((digest) => timingSafeEqual(digest, given));
  };
}
