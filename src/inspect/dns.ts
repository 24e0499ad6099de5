import type { Resolver } from 'node:dns/promises';
import type { DnsEvidence } from '../page/evidence.js';
import { untilAborted } from './net/deadline.js';
import { recordsOf } from './net/names.js';

/** The host's addresses and its domain's name and mail servers. It fails only if no question gets an answer. */
export async function gatherDns(
  host: string,
  domain: string,
  resolver: Resolver,
  signal: AbortSignal,
): Promise<DnsEvidence> {
  signal.throwIfAborted();
  const queries = [
    recordsOf(resolver.resolve4(host), host),
    recordsOf(resolver.resolve6(host), host),
    recordsOf(resolver.resolveNs(domain), domain),
    // An empty name says that the domain takes no mail (RFC 7505).
    recordsOf(resolver.resolveMx(domain), domain).then((all) => all.map(({ exchange }) => exchange).filter(Boolean)),
  ];
  const answers = await Promise.allSettled(queries.map((query) => untilAborted(query, signal)));
  const failures = answers.filter((answer) => answer.status === 'rejected');
  if (failures.length === answers.length) throw failures[0].reason;
  const [v4, v6, nameServers, mailServers] = answers.map((answer) =>
    answer.status === 'fulfilled' ? answer.value.sort() : null,
  );
  const found = [...(v4 ?? []), ...(v6 ?? [])];
  return { addresses: found.length > 0 || (v4 && v6) ? found : null, nameServers, mailServers };
}
