import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { PhishsieveError } from '../error.js';

const DEFAULT_PAUSE_MS = 60_000;
const MIN_PAUSE_MS = 1000;
const MAX_PAUSE_MS = 24 * 3_600_000;
/** A pause this short is sat out. A longer one fails at once, and leaves the time to other links. */
const MAX_WAIT_MS = 3000;

/** How long an answer asks us to stay away, if it does. `Retry-After` holds seconds or a date. */
export function pauseOf(status: number, retryAfter: string | undefined, now: number): number | null {
  if (status !== 429 && !(status === 503 && retryAfter)) return null;
  const asked = /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) * 1000 : Date.parse(retryAfter ?? '') - now;
  return Number.isNaN(asked) ? DEFAULT_PAUSE_MS : Math.min(Math.max(asked, MIN_PAUSE_MS), MAX_PAUSE_MS);
}

/** Remembers the hosts that have asked for a pause. */
export class Backoff {
  private readonly pausedUntil = new LRUCache<string, number>({ max: 10_000 });

  constructor(private readonly now: () => number) {}

  /** Whether the answer asks for a pause. */
  note(host: string, status: number, retryAfter?: string): boolean {
    const pause = pauseOf(status, retryAfter, this.now());
    if (pause !== null) this.pausedUntil.set(host, Math.max(this.pausedUntil.get(host) ?? 0, this.now() + pause));
    return pause !== null;
  }

  /** Call before each request. */
  async respect(host: string, signal: AbortSignal): Promise<void> {
    const left = (this.pausedUntil.get(host) ?? 0) - this.now();
    if (left > MAX_WAIT_MS) throw rateLimited(host, ` for another ${Math.ceil(left / 1000)} s`);
    if (left > 0) await sleep(left, undefined, { signal }).catch(() => signal.throwIfAborted());
  }
}

export const rateLimited = (host: string, howLong = ''): PhishsieveError =>
  new PhishsieveError('rate-limited', `${host} has had too many requests, and asks to be left alone${howLong}.`);
