import type { PeerCertificate, TLSSocket } from 'node:tls';
import type { CertificateEvidence } from '../page/evidence.js';

const MAX_NAMES = 250;

/** By OpenSSL's or Node's name for the fault. Every other fault is a chain that leads to no trusted root. */
const PROBLEMS: Record<string, CertificateEvidence['problem']> = {
  CERT_HAS_EXPIRED: 'expired',
  CERT_NOT_YET_VALID: 'not-yet-valid',
  DEPTH_ZERO_SELF_SIGNED_CERT: 'self-signed',
  ERR_TLS_CERT_ALTNAME_INVALID: 'wrong-host',
};

function isoTime(text = ''): string | null {
  const time = Date.parse(text);
  return Number.isNaN(time) ? null : new Date(time).toISOString();
}

export function certificateOf(socket: TLSSocket): CertificateEvidence {
  const { issuer, valid_from, valid_to, subjectaltname = '' }: Partial<PeerCertificate> = socket.getPeerCertificate();
  const names = subjectaltname.split(', ').flatMap((name) => /^(?:DNS|IP Address):(.+)/.exec(name)?.[1] ?? []);
  return {
    valid: socket.authorized,
    ...(!socket.authorized && { problem: PROBLEMS[String(socket.authorizationError)] ?? 'untrusted' }),
    // A field that is repeated comes as an array.
    issuer: [issuer?.O ?? issuer?.CN ?? null].flat()[0],
    validFrom: isoTime(valid_from),
    validTo: isoTime(valid_to),
    names: names.slice(0, MAX_NAMES),
  };
}
