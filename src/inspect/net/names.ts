import { Resolver, lookup as systemLookup } from 'node:dns/promises';
import { PhishsieveError } from '../../error.js';
import { isWithin } from '../../url/owner.js';
import { untilAborted } from './deadline.js';
import { errorCode } from './failure.js';

/** With no servers it asks the system's. Making one costs more than a question, so share it. */
export function createResolver(servers?: readonly string[]): Resolver {
  const resolver = new Resolver({ timeout: 1500, tries: 2 });
  if (servers) resolver.setServers(servers);
  return resolver;
}

/** The records, or none where DNS says that there are none. A server that fails or is silent is an error. */
export async function recordsOf<T>(query: Promise<T[]>, name: string): Promise<T[]> {
  try {
    return await query;
  } catch (cause) {
    const code = errorCode(cause);
    if (code === 'ENOTFOUND' || code === 'ENODATA' || code === 'EBADNAME') return [];
    throw new PhishsieveError('dns-failed', `DNS gave no answer for ${name} (${code}).`, { cause });
  }
}

export type Lookup = (host: string, signal: AbortSignal) => Promise<string[]>;

/** Asks DNS itself. The system's own look-up runs on a few threads, so a few slow names would block all others. */
export function dnsLookup(resolver: Resolver): Lookup {
  return async (host, signal) => {
    const queries = [resolver.resolve4(host), resolver.resolve6(host)].map((query) => recordsOf(query, host));
    const [v4, v6] = await untilAborted(Promise.allSettled(queries), signal);
    const addresses = [v4, v6].flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
    if (addresses.length === 0 && v4.status === 'rejected') throw v4.reason;
    return addresses;
  };
}

/** Knows the hosts file, search domains and a VPN's names, on which intranets depend. */
export const intranetLookup: Lookup = async (host, signal) => {
  const found = await untilAborted(recordsOf(systemLookup(host, { all: true }), host), signal);
  return found.map(({ address }) => address);
};

/** These names mean this machine, and are never sent to DNS (RFC 6761). */
export const isLocalhost = (host: string): boolean => isWithin(host, 'localhost');
