import { isIP } from 'node:net';

/** For a host to listen on, or a socket's address. */
export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

/** A page can point a name of its own at this server, but neither an address nor `localhost`. */
export function isOwnHost(header: string, names: readonly string[]): boolean {
  const [, literal, name = ''] = /^(?:\[([\da-f:.]+)\]|([\w.-]+?)\.?)(?::\d+)?$/i.exec(header) ?? [];
  if (isIP(literal ?? name) !== 0) return true;
  return ['localhost', ...names].some((own) => own.toLowerCase() === name.toLowerCase());
}

/** The scheme is left aside, since a proxy in front may have ended TLS. */
export function isSameOrigin(origin: string, hostHeader: string): boolean {
  return origin === `http://${hostHeader}` || origin === `https://${hostHeader}`;
}
