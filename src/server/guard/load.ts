/** What keeps one caller, or all together, from taking more than the service has. */
import type { onRequestHookHandler } from 'fastify';
import { PhishsieveError } from '../../error.js';

export const overloaded = (): PhishsieveError =>
  new PhishsieveError('overloaded', 'The service has too much work in hand. Try again in a moment.');

/** Gives the test of whether a client may make one more request in this second. */
export function createRateLimit(perSecond: number, now: () => number = Date.now): (client: string) => boolean {
  const counts = new Map<string, number>();
  let second = 0;
  return (client) => {
    const current = Math.floor(now() / 1000);
    if (current !== second) counts.clear();
    second = current;
    const count = (counts.get(client) ?? 0) + 1;
    counts.set(client, count);
    return count <= perSecond;
  };
}

/** A body this small is handled as it arrives, and never piles up. */
export const SMALL_BODY_BYTES = 16_384;

/**
 * A hook that refuses a request before its body is read, while those in hand weigh `bodies` of the largest size.
 * A request weighs its length, and at least `least` bytes.
 */
export function admission(bodies: number, largest: number, least = 0): onRequestHookHandler {
  let held = 0;
  return (request, reply, done) => {
    const length = Number(request.headers['content-length'] ?? largest / 4);
    const weight = Math.min(Math.max(length, least), largest);
    if (least === 0 && weight <= SMALL_BODY_BYTES) return done();
    if (held + weight > bodies * largest) return done(overloaded());
    held += weight;
    reply.raw.once('close', () => {
      held -= weight;
    });
    done();
  };
}
