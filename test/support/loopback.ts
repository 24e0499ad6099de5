/** Servers on loopback for the tests and the benchmark. Names are under `.test`, and only these servers know them. */
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { createServer as createTcpServer } from 'node:net';
import dnsPacket from 'dns-packet';

const running = new Set<() => void>();

export function stopServers() {
  for (const stop of running) stop();
  running.clear();
}

/** Starts any TCP server on a free port. `connections` counts all that it has had. */
export async function listen(server, address = '127.0.0.1') {
  const sockets = new Set<import('node:net').Socket>();
  const state = { port: 0, connections: 0, sockets };
  server.on('connection', (socket) => {
    state.connections++;
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
  });
  await once(server.listen(0, address), 'listening');
  state.port = server.address().port;
  running.add(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return state;
}

/** HTTP, or HTTPS with `tls: { key, cert }`. `url(path, host)` is a link to it. */
export async function startHttp(handle, { tls = undefined, address = '127.0.0.1' } = {}) {
  const requests = [];
  const respond = (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers });
    handle(request, response);
  };
  const state = await listen(tls ? createHttpsServer(tls, respond) : createHttpServer(respond), address);
  const url = (path = '/', host = address) => `${tls ? 'https' : 'http'}://${host}:${state.port}${path}`;
  return Object.assign(state, { requests, url });
}

/** Hands the socket to `handle` with the first bytes that arrive. */
export const startTcp = (handle, address = '127.0.0.1') =>
  listen(
    createTcpServer((socket) => socket.once('data', (data) => handle(socket, String(data)))),
    address,
  );

export async function startWhois(answer, address = '127.0.0.1') {
  const queries = [];
  const state = await startTcp((socket, query) => {
    queries.push(query);
    socket.end(answer(query.trim()));
  }, address);
  return Object.assign(state, { queries, server: `${address}:${state.port}` });
}

export const NXDOMAIN = 3;
export const SERVFAIL = 2;

/** `answer(name, type)` gives the records' data, an error's number, or null to stay silent. */
export async function startDns(answer = (_name, type) => (type === 'A' ? ['127.0.0.1'] : [])) {
  const questions = [];
  const socket = createSocket('udp4', (message, from) => {
    const query = dnsPacket.decode(message);
    const [{ name, type }] = query.questions;
    questions.push(`${type} ${name}`);
    const found = answer(name, type);
    if (found === null) return;
    const answers = Array.isArray(found) ? found.map((data) => ({ name, type, ttl: 0, data })) : [];
    const flags = dnsPacket.RECURSION_AVAILABLE | (Array.isArray(found) ? 0 : found);
    const reply = dnsPacket.encode({ type: 'response', id: query.id, flags, questions: query.questions, answers });
    socket.send(reply, from.port, from.address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  running.add(() => socket.close());
  return { questions, server: `127.0.0.1:${socket.address().port}` };
}

export const rdapRecord = (created, more = {}) => ({
  objectClassName: 'domain',
  events: created ? [{ eventAction: 'registration', eventDate: created }] : [],
  ...more,
});

/** IANA's bootstrap file and the registry of `suffixes` in one. `answer(domain, response)` gives a record, or answers itself. */
export async function startRdap(
  answer = (_domain, _response): unknown => rdapRecord('2015-06-01T00:00:00Z'),
  suffixes = ['test'],
) {
  const server = await startHttp(async ({ url }, response) => {
    const bootstrap = { services: [[suffixes, [server.url('/rdap/')]]] };
    const body = url === '/dns.json' ? bootstrap : await answer(url.replace('/rdap/domain/', ''), response);
    if (!response.headersSent) response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  return server;
}

/**
 * DNS, RDAP and WHOIS together, with the options and the flags that keep an inspector on them. Every name leads to
 * 127.0.0.1, and no other private address is allowed.
 * @example const { options, flags } = await startInternet();
 */
export async function startInternet({ dns = undefined, rdap = undefined, whois = undefined } = {}) {
  const servers = {
    dns: dns ?? (await startDns()),
    rdap: rdap ?? (await startRdap()),
    whois: whois ?? (await startWhois(() => '% This query returned 0 objects.\n')),
  };
  const options = {
    allowPrivate: ['127.0.0.1'],
    dnsServers: [servers.dns.server],
    rdapBootstrap: servers.rdap.url('/dns.json'),
    whoisServer: servers.whois.server,
  };
  const serverFlags = [
    '--dns-server',
    servers.dns.server,
    '--rdap-bootstrap',
    options.rdapBootstrap,
    '--whois-server',
    options.whoisServer,
  ];
  return { ...servers, options, serverFlags, flags: ['--allow-address', '127.0.0.1', ...serverFlags] };
}

export const sendHtml = (response, html, status = 200, headers = {}) =>
  response.writeHead(status, { 'Content-Type': 'text/html', ...headers }).end(html);

export const redirectTo = (response, location, status = 302, headers = {}) =>
  response.writeHead(status, { Location: location, ...headers }).end();
