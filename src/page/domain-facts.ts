import type { DomainFacts } from '../features/domain/features.js';
import type { Evidence } from './evidence.js';

const DAY = 86_400_000;

/** Undefined unless both dates can be read. Clocks disagree, so a small span below zero counts as zero. */
export function daysBetween(from?: string | null, to?: string | null): number | undefined {
  const days = (Date.parse(to ?? '') - Date.parse(from ?? '')) / DAY;
  return days > -2 ? Math.max(days, 0) : undefined;
}

/** Null when the evidence tells nothing that the model reads. */
export function domainFactsOf({ observedAt, registration, certificate, dns }: Evidence): DomainFacts | null {
  const now = observedAt ?? new Date().toISOString();
  // Anyone can write any dates into a certificate that no authority signed.
  const signed = certificate?.valid ? certificate : undefined;
  const facts: DomainFacts = {
    ageDays: daysBetween(registration?.created, now),
    daysLeft: daysBetween(now, registration?.expires),
    certificateAgeDays: daysBetween(signed?.validFrom, now),
    certificateDays: daysBetween(signed?.validFrom, signed?.validTo),
    hasMail: dns?.mailServers ? dns.mailServers.length > 0 : undefined,
  };
  return Object.values(facts).some((fact) => fact !== undefined) ? facts : null;
}
