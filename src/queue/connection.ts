import { once } from 'node:events';
import type { Redis } from 'ioredis';
import { messageOf, PhishsieveError } from '../error.js';

export const QUEUE_NAME = 'inspections';
export const PREFIX = 'phishsieve';

export interface Connection {
  bullmq: typeof import('bullmq');
  /** It reconnects for ever, and its commands wait meanwhile. */
  redis: Redis;
  /** Rejects if the first attempt to connect fails. */
  opened: Promise<void>;
}

/** They are optional peers: most users need no queue, and BullMQ brings a native add-on. */
async function loadLibraries(): Promise<[typeof import('bullmq'), { Redis: typeof Redis }]> {
  return Promise.all([import('bullmq'), import('ioredis')]).catch((cause) => {
    if (cause.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    const how = 'Install them beside phishsieve: npm install bullmq@6 ioredis@6 (with -g if phishsieve is global).';
    throw new PhishsieveError('queue-not-installed', `A queue needs two more packages. ${how}`, { cause });
  });
}

/** `log` hears once of each loss and of each return. It never gets the password. */
export async function connect(address: string, log: (message: string) => void): Promise<Connection> {
  const url = address.replace(/^valkey/, 'redis');
  if (!/^rediss?:\/\/./.test(url) || !URL.canParse(url)) {
    throw new PhishsieveError('invalid-option', "The queue's address must be a URL such as redis://host:6379.");
  }
  const [bullmq, { Redis }] = await loadLibraries();
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: (tries) => Math.min(tries * 100, 1000) });
  const subject = `The queue at ${new URL(url).host}`;
  let state: 'new' | 'up' | 'lost' = 'new';
  redis.on('error', () => {});
  redis.on('reconnecting', () => {
    if (state === 'up') log(`${subject} is lost. Trying again until it is back.`);
    if (state === 'up') state = 'lost';
  });
  redis.on('ready', () => {
    if (state === 'lost') log(`${subject} is back.`);
    state = 'up';
  });
  const opened = once(redis, 'ready', { signal: AbortSignal.timeout(10_000) }).then(
    () => {},
    (cause) => {
      const why = cause.name === 'AbortError' ? 'it does not answer' : messageOf(cause) || cause.code;
      throw new PhishsieveError('queue-unavailable', `${subject} cannot be reached: ${why}`, { cause });
    },
  );
  return { bullmq, redis, opened };
}
