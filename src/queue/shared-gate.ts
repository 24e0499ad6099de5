import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { createHostGate, type HostGate } from '../inspect/host-gate.js';
import { untilAborted } from '../inspect/net/deadline.js';
import { PREFIX } from './connection.js';

const POLL_MS = 20;

// Joins the line or renews a place in it, by Redis's own clock, and gives the number of those ahead.
const PLACE_IN_LINE = `
local line, leases, ticket, lease = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZADD', leases, now + lease, ticket)
for _, dead in ipairs(redis.call('ZRANGEBYSCORE', leases, 0, now)) do
  redis.call('ZREM', line, dead)
  redis.call('ZREM', leases, dead)
end
local last = redis.call('ZRANGE', line, -1, -1, 'WITHSCORES')[2] or 0
redis.call('ZADD', line, 'NX', last + 1, ticket)
redis.call('PEXPIRE', line, 2 * lease)
redis.call('PEXPIRE', leases, 2 * lease)
return redis.call('ZRANK', line, ticket)`;

/** Lets `limit` turns run at once for each host among all workers, in order. A dead worker's lapse after `leaseMs`. */
export function createSharedGate(redis: Redis, limit: number, leaseMs: number): HostGate {
  // No more of our own turns than could run need to ask Redis.
  const localGate = createHostGate(limit);
  return async (host, signal) => {
    const leaveLocal = await localGate(host, signal);
    const ticket = randomUUID();
    const [line, leases] = ['line', 'leases'].map((part) => `${PREFIX}:host:${part}:${host}`);
    const ahead = (): Promise<number> => redis.eval(PLACE_IN_LINE, 2, line, leases, ticket, leaseMs) as Promise<number>;
    const renewal = setInterval(() => ahead().catch(() => {}), leaseMs / 3);
    const leave = (): void => {
      clearInterval(renewal);
      redis
        .multi()
        .zrem(line, ticket)
        .zrem(leases, ticket)
        .exec()
        .catch(() => {});
      leaveLocal();
    };
    try {
      while ((await untilAborted(ahead(), signal)) >= limit) await sleep(POLL_MS);
      return leave;
    } catch (error) {
      leave();
      throw error;
    }
  };
}
