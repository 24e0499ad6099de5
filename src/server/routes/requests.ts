/** What several routes ask of a request. */
import { setMaxListeners } from 'node:events';
import type { FastifyReply } from 'fastify';
import { PhishsieveError } from '../../error.js';
import { onEnded } from '../ending.js';
import { invalidRequest } from '../errors.js';

export interface Links {
  url?: string;
  urls?: string[];
}

export function withinBatch<Item>(items: Item[], limit: number): Item[] {
  if (items.length <= limit) return items;
  throw new PhishsieveError('batch-too-large', `A request may hold ${limit} links, and this has ${items.length}.`);
}

export function linksOf({ url, urls }: Links, limit: number): string[] {
  if ((url === undefined) === (urls === undefined)) throw invalidRequest('The body must have either "url" or "urls".');
  return withinBatch(urls ?? [url as string], limit);
}

const GONE = new PhishsieveError('cancelled', 'The caller has hung up.');

/** Aborts when the caller hangs up. Waiting for our own work does not make the caller a slow client. */
export function whileConnected(reply: FastifyReply): AbortSignal {
  const { raw } = reply;
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  onEnded(reply, () => controller.abort(GONE));
  raw.on('timeout', () => raw.headersSent && raw.destroy());
  return controller.signal;
}
