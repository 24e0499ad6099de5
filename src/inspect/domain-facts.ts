import type { Evidence, Missing } from '../page/evidence.js';
import type { Link } from '../url/link.js';
import { opaqueKindOf } from '../url/opaque.js';
import type { Context } from './context.js';
import { gatherDns } from './dns.js';
import { untilAborted } from './net/deadline.js';
import { failureOf } from './net/failure.js';
import type { Registry } from './registration/registry.js';

/** Why a part of the evidence is missing. A `PhishsieveError` is one. */
export type Gap = Omit<Missing, 'part'>;

export type DomainFacts = { [Part in 'registration' | 'dns']: NonNullable<Evidence[Part]> | Gap };

const NO_DOMAIN: Gap = { code: 'no-domain', message: 'The host is an address or a private name, not a public domain.' };
const NOT_ASKED: Gap = { code: 'not-asked', message: 'Registries were not to be asked.' };
const LEFT_TO_PROXY: Gap = { code: 'not-asked', message: 'Names are left to the proxy.' };

/** On a hosting platform, a shortener or a form host, the age and the certificate are not the author's. */
export function platformGap(link: Link): Gap | null {
  if (link.owner.kind !== 'tenant' && opaqueKindOf(link) === null) return null;
  return {
    code: 'platform',
    message: `Anyone can publish on ${link.owner.domain}, so its facts say nothing of this link.`,
  };
}

/** Registration and DNS, side by side. It never throws. */
export async function gatherDomainFacts(
  context: Context,
  registry: Registry,
  link: Link,
  signal: AbortSignal,
): Promise<DomainFacts> {
  const { host, owner } = link;
  const gap = platformGap(link) ?? (owner.kind === 'domain' ? null : NO_DOMAIN);
  if (gap) return { registration: gap, dns: gap };
  const { dnsServers, proxyResolves } = context.network.options;
  const toGap = (error: unknown): Gap => failureOf(error, owner.domain, signal);
  const [registration, dns] = await Promise.all([
    context.registration ? untilAborted(registry.registrationOf(owner.domain), signal).catch(toGap) : NOT_ASKED,
    proxyResolves && !dnsServers
      ? LEFT_TO_PROXY
      : gatherDns(host, owner.domain, context.network.resolver, signal).catch(toGap),
  ]);
  // The cache's copy must outlive whatever a caller does to a result.
  return { registration: 'source' in registration ? { ...registration } : registration, dns };
}
