import { onAbort } from './net/deadline.js';

/**
 * Waits for a turn at a host, and gives the function that ends the turn. It should reject when the signal aborts.
 * Workers on several machines can share one that is backed by Redis.
 */
export type HostGate = (host: string, signal: AbortSignal) => Promise<() => void | Promise<void>>;

/**
 * Lets `limit` turns run at once for each host, first come first served.
 * @example const hostGate = createHostGate(2); // to share between inspectors
 */
export function createHostGate(limit: number): HostGate {
  const hosts = new Map<string, { running: number; waiting: Set<() => void> }>();
  return (host, signal) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const turns = hosts.get(host) ?? { running: 0, waiting: new Set() };
      hosts.set(host, turns);
      const leave = (): void => {
        turns.running--;
        const [next] = turns.waiting;
        if (next) next();
        else if (turns.running === 0) hosts.delete(host);
      };
      const enter = (): void => {
        forget();
        turns.waiting.delete(enter);
        turns.running++;
        resolve(leave);
      };
      const forget = onAbort(signal, () => {
        turns.waiting.delete(enter);
        reject(signal.reason);
      });
      if (turns.running < limit) enter();
      else turns.waiting.add(enter);
    });
}

export async function inTurn<T>(gate: HostGate, host: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  const leave = await gate(host, signal);
  try {
    return await work();
  } finally {
    await leave();
  }
}

/** The one turn that a chain of redirects holds. It keeps it while it stays on a host, and so queues there only once. */
export class Turn {
  private held?: { host: string; leave: Awaited<ReturnType<HostGate>> };

  constructor(private readonly gate: HostGate) {}

  async moveTo(host: string, signal: AbortSignal): Promise<void> {
    if (this.held?.host === host) return;
    await this.end();
    this.held = { host, leave: await this.gate(host, signal) };
  }

  async end(): Promise<void> {
    const { held } = this;
    this.held = undefined;
    await held?.leave();
  }
}
