import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { afterEach, expect, test } from 'vitest';
import { createAuthority, createCertificate } from '../../../test/support/certificates.js';
import {
  NXDOMAIN,
  redirectTo,
  SERVFAIL,
  startDns,
  startHttp,
  startTcp,
  stopServers,
} from '../../../test/support/loopback.js';
import { failureOf } from './failure.js';
import { guardedGet } from './get.js';

afterEach(stopServers);

const allowPrivate = ['127.0.0.1'];
const hello = (_request, response) => response.end('hello');
const codeOf = (promise) =>
  promise.then(
    () => 'fetched',
    (error) => error.code,
  );

test('refuses loopback in every spelling, and by name, before it connects', async () => {
  const site = await startHttp(hello);
  const dnsServers = [(await startDns()).server];
  const hosts = '127.0.0.1 127.1 2130706433 0x7f.0.0.1 [::ffff:7f00:1] localhost a.localhost. LOCALHOST site.test';
  for (const host of hosts.split(' ')) {
    expect(await codeOf(guardedGet(site.url('/', host), { dnsServers }))).toBe('private-address');
  }
  expect(site.connections).toBe(0);
  for (const host of hosts.split(' ')) {
    expect(String((await guardedGet(site.url('/', host), { dnsServers, allowPrivate })).body)).toBe('hello');
  }
});

test('a private name is not even looked up', async () => {
  const [site, dns] = [await startHttp(hello), await startDns()];
  for (const host of ['wiki', 'wiki.corp.internal']) {
    expect(await codeOf(guardedGet(site.url('/', host), { dnsServers: [dns.server] }))).toBe('private-address');
  }
  expect(dns.questions).toEqual([]);
});

test('connects to the address that it checked, though DNS then changes its answer', async () => {
  const site = await startHttp(hello);
  const answers = [['127.0.0.1'], ['127.0.0.2'], ['127.0.0.1', '127.0.0.2']];
  const dns = await startDns((_name, type) => (type === 'A' ? answers.shift() : []));
  const get = () => codeOf(guardedGet(site.url('/', 'rebind.test'), { allowPrivate, dnsServers: [dns.server] }));
  expect([await get(), await get(), await get()]).toEqual(['fetched', 'private-address', 'private-address']);
  expect(site.connections).toBe(1);
});

test('checks every hop', async () => {
  const inner = await startHttp(hello, { address: '127.0.0.2' });
  const outer = await startHttp((_request, response) => redirectTo(response, inner.url()));
  expect(await codeOf(guardedGet(outer.url(), { allowPrivate }))).toBe('private-address');
  expect(inner.connections).toBe(0);
  expect((await guardedGet(outer.url(), { allowPrivate: true })).url).toBe(inner.url());
});

test('keeps a key from another origin, and sends no credentials from the URL', async () => {
  const other = await startHttp((_request, response) => response.writeHead(304).end());
  const site = await startHttp(({ url }, response) => redirectTo(response, url === '/' ? '/b' : other.url()));
  const headers = { 'Auth-Key': 'secret', 'If-None-Match': '"1"' };
  const { status } = await guardedGet(site.url('/', 'ann:pw@127.0.0.1'), { allowPrivate, headers });
  expect(status).toBe(304);
  expect(site.requests.map(({ headers }) => [headers['auth-key'], headers.authorization])).toEqual(
    Array(2).fill(['secret', undefined]),
  );
  expect(other.requests[0].headers).toMatchObject({ 'if-none-match': '"1"' });
  expect(other.requests[0].headers).not.toHaveProperty('auth-key');
});

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
  ['gzip, br', (text) => brotliCompressSync(gzipSync(text))],
  ['identity', Buffer.from],
])('reads %s, up to the limit after decompression', async (encoding, compress) => {
  const site = await startHttp((_request, response) =>
    response.writeHead(200, { 'Content-Encoding': encoding }).end(compress('a'.repeat(5000))),
  );
  expect(String((await guardedGet(site.url(), { allowPrivate, maxBytes: 5000 })).body)).toBe('a'.repeat(5000));
  expect(await codeOf(guardedGet(site.url(), { allowPrivate, maxBytes: 4999 }))).toBe('too-large');
});

test.each([
  ['bad-reply', (socket) => socket.end('SSH-2.0-OpenSSH\r\n')],
  ['bad-reply', (socket) => socket.end('HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\nplain text')],
  ['bad-reply', (socket) => socket.end('HTTP/1.1 200 OK\r\nContent-Encoding: br\r\n\r\nplain text, plain text')],
  ['bad-reply', (socket) => socket.end('HTTP/1.1 200 OK\r\nContent-Encoding: gzip,gzip,gzip\r\n\r\n')],
  ['bad-reply', (socket) => socket.write('HTTP/1.1 101 Go\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n')],
  ['bad-reply', (socket) => socket.end(`HTTP/1.1 200 OK\r\nA: ${'a'.repeat(300_000)}\r\n\r\n`)],
  ['connection-lost', (socket) => socket.end()],
  ['connection-lost', (socket) => socket.end('HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nshort')],
  ['timeout', () => {}],
  ['timeout', (socket) => socket.write('HTTP/1.0 200 OK\r\n\r\nthis never ends')],
  ['not-http', (socket) => socket.end('HTTP/1.1 302 Go\r\nLocation: data:,a\r\n\r\n')],
  ['bad-url', (socket) => socket.end('HTTP/1.1 302 Go\r\nLocation: http://[\r\n\r\n')],
  ['too-many-redirects', (socket) => socket.end('HTTP/1.1 302 Go\r\nLocation: /\r\n\r\n')],
  ['fetched', (socket) => socket.end('HTTP/1.1 200 OK\nContent-Type: text/html\n\nbare line feeds')],
])('a broken server gives %s (%#)', async (code, handle) => {
  const { port } = await startTcp(handle);
  const timeoutMs = code === 'timeout' ? 150 : undefined;
  expect(await codeOf(guardedGet(`http://127.0.0.1:${port}/`, { allowPrivate, timeoutMs }))).toBe(code);
});

test.each([
  ['no-such-host', NXDOMAIN],
  ['dns-failed', SERVFAIL],
  ['timeout', null],
])('DNS trouble gives %s', async (code, answer) => {
  const [site, dns] = [await startHttp(hello), await startDns(() => answer)];
  const timeoutMs = code === 'timeout' ? 150 : undefined;
  expect(await codeOf(guardedGet(site.url('/', 'a.test'), { dnsServers: [dns.server], timeoutMs }))).toBe(code);
});

test('sends nothing to a server whose certificate is bad, and does not step down to http', async () => {
  const signer = await createAuthority();
  const plain = await startHttp(hello);
  const tls = await createCertificate(['a.test'], { signer });
  const site = await startHttp(
    ({ url }, response) => (url === '/' ? response.end() : redirectTo(response, plain.url())),
    { tls },
  );
  const options = { allowPrivate, lookup: async () => ['127.0.0.1'], ca: signer.cert };
  expect(await codeOf(guardedGet(site.url('/', 'b.test'), options))).toBe('bad-certificate');
  expect(await codeOf(guardedGet(site.url('/', 'a.test'), { ...options, ca: undefined }))).toBe('bad-certificate');
  expect(site.requests).toEqual([]);
  expect(await codeOf(guardedGet(site.url('/', 'a.test'), options))).toBe('fetched');
  expect(await codeOf(guardedGet(site.url('/down', 'a.test'), options))).toBe('insecure-redirect');
  expect(plain.connections).toBe(0);
});

test('names a failure in plain words', () => {
  expect(failureOf({ code: 'ECONNREFUSED' }, 'a.test')).toMatchObject({
    code: 'unreachable',
    message: 'a.test refused the connection.',
  });
});

test.each([
  [{ dnsServers: ['dns.test'] }],
  [{ dnsServers: ['127.0.0.1:0'] }],
  [{ proxy: 'socks5://a.test' }],
  [{ proxyResolves: true }],
])('refuses the options %j', async (options) => {
  const site = await startHttp(hello);
  expect(await codeOf(guardedGet(site.url(), options))).toBe('invalid-option');
});
