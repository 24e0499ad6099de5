import { generate } from 'selfsigned';

const DAY = 86_400_000;

async function make(subject, extensions, { from = -10, to = 80, signer = undefined }) {
  const made = await generate(subject, {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() + from * DAY),
    notAfterDate: new Date(Date.now() + to * DAY),
    extensions,
    ca: signer,
  });
  return { key: made.private, cert: made.cert };
}

export const createAuthority = (name = 'Loopback CA') =>
  make(
    [
      { name: 'commonName', value: 'Root' },
      { name: 'organizationName', value: name },
    ],
    [{ name: 'basicConstraints', cA: true }],
    { from: -1000, to: 1000 },
  );

/** Self-signed unless `signer` is an authority. `from` and `to` are days from now. */
export const createCertificate = (hosts, options = {}) =>
  make(
    [{ name: 'commonName', value: hosts[0] }],
    [{ name: 'subjectAltName', altNames: hosts.map((value) => ({ type: 2, value })) }],
    options,
  );
