/** What keeps one caller, or all together, from taking more than the service has. */
import { Transform } from 'node:stream';
import type { preParsingHookHandler } from 'fastify';
import { PhishsieveError } from '../../error.js';
import { onEnded } from '../ending.js';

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
const SMALL_BODY_BYTES = 16_384;
const LARGEST_BODIES = 4;

/**
 * A hook that refuses a request while those in hand weigh as much as four of the largest. A request weighs its length,
 * and at least `least` bytes. One that states no length is weighed as it arrives.
 */
export function admission(largest: number, least = 0): preParsingHookHandler {
  let held = 0;
  return (request, reply, body, done) => {
    const stated = request.headers['content-length'];
    if (least === 0 && Number(stated) <= SMALL_BODY_BYTES) return done(null, body);
    let weight = 0;
    let hasEnded = false;
    const take = (bytes: number): Error | null => {
      if (hasEnded || held + bytes > LARGEST_BODIES * largest) return overloaded();
      held += bytes;
      weight += bytes;
      return null;
    };
    onEnded(reply, () => {
      hasEnded = true;
      held -= weight;
    });
    const refusal = take(Math.min(Math.max(Number(stated ?? 0), least), largest));
    if (refusal || stated !== undefined) return done(refusal, body);
    const weighing = new Transform({ transform: (chunk, _encoding, next) => next(take(chunk.length), chunk) });
    // The parser hears of the error, unless it has already given up.
    done(null, body.pipe(weighing.on('error', () => {})));
  };
}
