import { messageOf, PhishsieveError } from '../error.js';
import { untilAborted, withDeadline } from '../inspect/net/deadline.js';
import { QueueClient } from '../queue/client.js';

/** The queue for callers that cannot wait for it to come back. */
export interface QueueAccess {
  /** Rejects with `queue-unavailable` if Redis is down or refuses, or the work takes longer than `timeoutMs`. */
  ask<T>(
    work: (client: QueueClient, signal: AbortSignal) => Promise<T>,
    timeoutMs?: number,
    signal?: AbortSignal,
  ): Promise<T>;
  stop(): void;
}

const unavailable = (why: string): PhishsieveError => new PhishsieveError('queue-unavailable', `The queue ${why}`);

/** Checks do not need the queue, so the service starts without it. */
export async function openQueue(address: string, log: (message: string) => void): Promise<QueueAccess> {
  const client = await QueueClient.open(address, log);
  await client.opened.catch((error) => log(`${messageOf(error)}. Inspections fail until it is up.`));
  return {
    async ask(work, timeoutMs = 5000, outer = undefined) {
      if (!client.isUp) throw unavailable('cannot be reached.');
      return withDeadline(timeoutMs, outer, (signal) => untilAborted(work(client, signal), signal)).catch((error) => {
        if (error.code === 'timeout')
          throw unavailable(`gave no answer in ${timeoutMs / 1000} s. Its workers may be busy or gone.`);
        throw error.name === 'ReplyError' ? unavailable(`refused: ${error.message}`) : error;
      });
    },
    stop: () => client.close(),
  };
}
