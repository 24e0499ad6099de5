import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { connect, isIPv6, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { urlToHttpOptions } from 'node:url';
import { PhishsieveError } from '../../error.js';
import { percentDecode } from '../../url/encoding.js';
import { failureOf } from './failure.js';

/** An HTTP proxy. The user names it, so it may be on any address. */
export class HttpProxy {
  private readonly url: URL;
  readonly headers: Record<string, string> = {};

  constructor(text: string) {
    if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
      throw new PhishsieveError('invalid-option', 'The proxy must be a URL such as http://proxy.example:3128.');
    }
    this.url = new URL(text);
    const { username, password } = this.url;
    const login = Buffer.from(percentDecode(`${username}:${password}`));
    if (username) this.headers['Proxy-Authorization'] = `Basic ${login.toString('base64')}`;
  }

  /** A connection to the proxy itself. */
  async connect(signal: AbortSignal): Promise<Socket> {
    const isTls = this.url.protocol === 'https:';
    const host = urlToHttpOptions(this.url).hostname as string;
    const options = { host, port: Number(this.url.port || (isTls ? 443 : 80)), signal };
    const socket = isTls ? connectTls(options) : connect(options);
    await once(socket, isTls ? 'secureConnect' : 'connect').catch((cause) => {
      throw this.failure(cause, signal);
    });
    return socket.on('error', () => {});
  }

  /** A connection through the proxy to a host or an address. */
  async tunnel(host: string, port: number, signal: AbortSignal): Promise<Socket> {
    const socket = await this.connect(signal);
    const path = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
    const headers = { Host: path, ...this.headers };
    const asked = request({ method: 'CONNECT', path, headers, createConnection: () => socket }).end();
    const [{ statusCode }, , early] = (await once(asked, 'connect').catch((cause) => {
      throw this.failure(cause, signal);
    })) as [IncomingMessage, Socket, Buffer];
    if (statusCode !== 200) {
      socket.destroy();
      throw new PhishsieveError('proxy-failed', `The proxy answered ${statusCode} when asked for a tunnel to ${path}.`);
    }
    if (early.length > 0) socket.unshift(early);
    return socket;
  }

  private failure(cause: unknown, signal: AbortSignal): PhishsieveError {
    const failure = failureOf(cause, `The proxy ${this.url.host}`, signal);
    return signal.aborted ? failure : new PhishsieveError('proxy-failed', failure.message, { cause });
  }
}
