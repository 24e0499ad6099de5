import { PhishsieveError } from '../../error.js';
import type { Context } from '../context.js';
import { inTurn } from '../host-gate.js';
import { isBadPort } from '../net/address.js';
import { failureOf } from '../net/failure.js';
import { readUpTo } from '../net/request.js';
import { MAX_REPLY_BYTES } from './record.js';

const WHOIS_PORT = 43;

/** DENIC gives only a status, and JPRS answers in Japanese, unless they are asked like this. */
export function whoisQuery(domain: string): string {
  if (domain.endsWith('.de')) return `-T dn,ace ${domain}`;
  return domain.endsWith('.jp') ? `${domain}/e` : domain;
}

/** Reads `host` or `host:port` as a URL's host is read, so that an address in any spelling is seen as one. */
export function parseWhoisServer(server: string): { hostname: string; port: number } | null {
  const [, name, digits = WHOIS_PORT] = /^([\w.-]+|\[[\da-f:.]+\])(?::(\d+))?$/i.exec(server) ?? [];
  const port = Number(digits);
  if (!name || !URL.canParse(`http://${name}:${port}`) || (port !== WHOIS_PORT && isBadPort(port))) return null;
  return { hostname: new URL(`http://${name}`).hostname, port };
}

/** One question and its reply (RFC 3912). */
export async function whois(context: Context, server: string, query: string, signal: AbortSignal): Promise<string> {
  const target = parseWhoisServer(server);
  if (!target) throw new PhishsieveError('bad-reply', `"${server}" is not the name of a WHOIS server.`);
  const { hostname, port } = target;
  return inTurn(context.hostGate, hostname, signal, async () => {
    await context.backoff.respect(server, signal);
    const socket = await context.network.connect(hostname, port, signal).catch((cause) => {
      throw failureOf(cause, hostname, signal);
    });
    socket.write(`${query}\r\n`);
    const { bytes, cut } = await readUpTo(() => socket, MAX_REPLY_BYTES, hostname, signal);
    if (cut) throw cut;
    return bytes.toString();
  });
}
