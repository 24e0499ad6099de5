import type { Address, Email, Header } from 'postal-mime';
import type { MailHeaders } from './found.js';

/** Comments and quoted strings can hold what the sender chose, such as "spf=pass". */
const withoutComments = (value: string): string => value.replace(/"[^"]*"|\([^()]*\)/g, ' ');

/**
 * The results of the server that received the message last, which stand highest. Some servers write one header for each
 * method; a header further down under another server's name may be the sender's own.
 */
function authenticationOf(headers: Header[]): MailHeaders['authentication'] {
  const valuesOf = (name: string): string[] =>
    headers.filter(({ key }) => key === name).map(({ value }) => withoutComments(value));
  const all = valuesOf('authentication-results');
  const serverOf = (value: string): string | undefined => /^\s*([^\s;=]+)[\s\d]*;/.exec(value)?.[1];
  const own = all.filter((value, at) => at === 0 || (serverOf(value) && serverOf(value) === serverOf(all[0])));
  const resultOf = (method: string): string | null => {
    const pattern = new RegExp(`^${method} ?= ?(\\w+)`);
    const header = own
      .map((value) => value.split(';').flatMap((claim) => pattern.exec(claim.trim().toLowerCase())?.[1] ?? []))
      .find((results) => results.length > 0);
    // One good signature among several is a pass.
    return header?.find((result) => result === 'pass') ?? header?.[0] ?? null;
  };
  const receivedSpf = /^\w+/.exec(valuesOf('received-spf')[0] ?? '')?.[0].toLowerCase();
  return { spf: resultOf('spf') ?? receivedSpf ?? null, dkim: resultOf('dkim'), dmarc: resultOf('dmarc') };
}

const addressesOf = (addresses: Address[] = []): string[] =>
  addresses.flatMap((address) => address.group ?? [address]).flatMap(({ address }) => address || []);

export function headersOf(email: Email): MailHeaders {
  const recipients = [email.to, email.cc, email.bcc].flatMap(addressesOf).concat(email.deliveredTo ?? []);
  return {
    from: addressesOf(email.from && [email.from])[0] ?? null,
    fromName: email.from?.name || null,
    recipients: [...new Set(recipients)],
    subject: email.subject ?? null,
    messageId: email.messageId ?? null,
    date: email.date ?? null,
    authentication: authenticationOf(email.headers),
  };
}
