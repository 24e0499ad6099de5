import type { Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { connect as connectTls, createSecureContext, type SecureContext, type TLSSocket } from 'node:tls';
import { PhishsieveError } from '../../error.js';
import { ownerOf } from '../../url/owner.js';
import { type AllowPrivate, addressKind, addressRule } from './address.js';
import { createResolver, dnsLookup, intranetLookup, isLocalhost, type Lookup } from './names.js';
import { HttpProxy } from './proxy.js';

export interface NetworkOptions {
  /** `true` allows loopback and private networks; a list allows only those addresses and CIDR ranges. */
  allowPrivate?: AllowPrivate;
  /** An HTTP proxy, as `http://user:password@host:port`. It is asked for tunnels to the addresses that were checked. */
  proxy?: string;
  /** Hand names to the proxy and look none up here. The proxy must then refuse private addresses itself. */
  proxyResolves?: boolean;
  /** As `192.0.2.53` or `192.0.2.53:5353`, in place of the system's. */
  dnsServers?: readonly string[];
  /** Gives a host's addresses, in place of DNS. They are checked like any others. */
  lookup?: Lookup;
  /** The certificate authorities to trust, as PEM, in place of Node's. */
  ca?: string;
}

function resolverFor(servers?: readonly string[]): Resolver {
  // Node aborts the process on port 0, and wraps a port that is too high.
  const hasBadPort = (server: string): boolean => {
    const port = Number(/^(?:\[.*\]|[^:]*):(\d+)$/.exec(server)?.[1] ?? 53);
    return port < 1 || port > 65_535;
  };
  try {
    if (servers?.length === 0 || servers?.some(hasBadPort)) throw new RangeError('No server, or no such port.');
    return createResolver(servers);
  } catch (cause) {
    throw new PhishsieveError('invalid-option', 'A DNS server is an IP address, with a port if need be.', { cause });
  }
}

/** The only place that opens connections. It connects to the very addresses that it has checked. */
export class Network {
  readonly proxy?: HttpProxy;
  readonly resolver: Resolver;
  private readonly isAllowed: (address: string) => boolean;
  private readonly lookup: Lookup;
  private secureContext?: SecureContext;

  constructor(readonly options: NetworkOptions = {}) {
    const { allowPrivate, dnsServers, proxy, proxyResolves } = options;
    this.resolver = resolverFor(dnsServers);
    if (proxy) this.proxy = new HttpProxy(proxy);
    else if (proxyResolves)
      throw new PhishsieveError('invalid-option', 'Names can be left to a proxy only if one is set.');
    this.isAllowed = addressRule(allowPrivate);
    this.lookup = options.lookup ?? (allowPrivate && !dnsServers ? intranetLookup : dnsLookup(this.resolver));
  }

  /** Where to connect for this host. One refused address refuses the host. */
  async destinations(hostname: string, signal: AbortSignal): Promise<string[]> {
    const host = hostname.replace(/^\[|[\].]$/g, '');
    if (isIP(host)) return this.checked([host], `${host} is`);
    if (isLocalhost(host)) return this.checked(['127.0.0.1', '::1'].filter(this.isLoopbackInUse), `${host} leads to`);
    const { allowPrivate, proxyResolves } = this.options;
    if (ownerOf(host).kind === 'private' && (!allowPrivate || (proxyResolves && allowPrivate !== true))) {
      throw new PhishsieveError('private-address', `${host} is a name on a private network, which is not allowed.`);
    }
    if (proxyResolves) return [host];
    const addresses = await this.lookup(host, signal);
    if (addresses.length === 0) throw new PhishsieveError('no-such-host', `${host} has no address in DNS.`);
    return this.checked(addresses, `${host} leads to`);
  }

  /** The socket is destroyed when the signal aborts. `hostname` is as `URL` gives it. */
  async connect(hostname: string, port: number, signal: AbortSignal): Promise<Socket> {
    const addresses = await this.destinations(hostname, signal);
    signal.throwIfAborted();
    if (this.proxy) return this.proxy.tunnel(addresses[0], port, signal);
    // Node tries the addresses in turn. It looks nothing up, whatever the host: it takes them from here.
    const lookup: LookupFunction = (_host, _options, give) =>
      setImmediate(() =>
        give(
          null,
          addresses.map((address) => ({ address, family: isIP(address) })),
        ),
      );
    const host = isIP(hostname) ? addresses[0] : hostname;
    const socket = connect({
      host,
      port,
      lookup,
      autoSelectFamily: true,
      autoSelectFamilyAttemptTimeout: 1000,
      signal,
    });
    await once(socket, 'connect');
    return socket.on('error', () => {});
  }

  /** Starts TLS and accepts any certificate. The caller must read `authorized` before it sends anything. */
  async secure(socket: Socket, hostname: string, signal: AbortSignal): Promise<TLSSocket> {
    const host = hostname.replace(/^\[|[\].]$/g, '');
    this.secureContext ??= createSecureContext({ ca: this.options.ca });
    const secured = connectTls({
      socket,
      host,
      servername: isIP(host) ? undefined : host,
      secureContext: this.secureContext,
      rejectUnauthorized: false,
      ALPNProtocols: ['http/1.1'],
    }).on('error', () => {});
    await once(secured, 'secureConnect', { signal });
    return secured;
  }

  /** A list that allows only 127.0.0.1 should still reach `localhost`. */
  private readonly isLoopbackInUse = (address: string): boolean => address === '127.0.0.1' || this.isAllowed(address);

  private checked(addresses: string[], subject: string): string[] {
    const refused = addresses.find((address) => !this.isAllowed(address));
    if (refused === undefined) return addresses;
    const message = `${subject} a ${addressKind(refused)} address, which is not allowed.`;
    throw new PhishsieveError('private-address', message);
  }
}
