import type { DnsEvidence } from '../page/evidence.js';
import { createResolver, recordsOf } from './net/names.js';

/** The host's addresses and its domain's name and mail servers. It fails only if no question gets an answer. */
export async function gatherDns(
  host: string,
  domain: string,
  servers: readonly string[] | undefined,
  signal: AbortSignal,
): Promise<DnsEvidence> {
  signal.throwIfAborted();
  const resolver = createResolver(servers, signal);
  const answers = await Promise.allSettled([
    recordsOf(resolver.resolve4(host), host),
    recordsOf(resolver.resolve6(host), host),
    recordsOf(resolver.resolveNs(domain), domain),
    // An empty name says that the domain takes no mail (RFC 7505).
    recordsOf(resolver.resolveMx(domain), domain).then((all) => all.map(({ exchange }) => exchange).filter(Boolean)),
  ]);
  const failures = answers.filter((answer) => answer.status === 'rejected');
  if (failures.length === answers.length) throw failures[0].reason;
  const [v4, v6, nameServers, mailServers] = answers.map((answer) =>
    answer.status === 'fulfilled' ? answer.value.sort() : null,
  );
  const found = [...(v4 ?? []), ...(v6 ?? [])];
  return { addresses: found.length > 0 || (v4 && v6) ? found : null, nameServers, mailServers };
}
