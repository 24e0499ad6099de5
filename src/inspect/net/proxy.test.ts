import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createAuthority, createCertificate } from '../../../test/support/certificates.js';
import {
  listen,
  rdapRecord,
  startDns,
  startHttp,
  startInternet,
  startRdap,
  startWhois,
  stopServers,
} from '../../../test/support/loopback.js';
import { createContext } from '../context.js';
import { Registry } from '../registration/registry.js';
import { guardedGet } from './get.js';

afterEach(stopServers);

const allowPrivate = ['127.0.0.1'];
const echoHost = (request, response) => response.end(request.headers.host);

/** Tunnels to 127.0.0.1, whatever host is asked for, for those who know the password. */
async function startProxy() {
  const asked = [];
  const server = createServer().on('connect', ({ url, headers }, socket) => {
    asked.push(url);
    if (headers['proxy-authorization'] !== `Basic ${btoa('ann:p@ss')}`) return socket.end('HTTP/1.1 407 No\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(Number(url.split(':')[1]), '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  const { port } = await listen(server);
  return { asked, proxy: `http://ann:p%40ss@127.0.0.1:${port}` };
}

test('asks the proxy for the address that was checked, and for no refused one', async () => {
  const [site, dns, { asked, proxy }] = [await startHttp(echoHost), await startDns(), await startProxy()];
  const options = { proxy, dnsServers: [dns.server] };
  await expect(guardedGet(site.url('/', 'a.test'), options)).rejects.toMatchObject({ code: 'private-address' });
  expect(String((await guardedGet(site.url('/', 'a.test'), { ...options, allowPrivate })).body)).toBe(
    `a.test:${site.port}`,
  );
  expect(asked).toEqual([`127.0.0.1:${site.port}`]);
  expect(site.requests[0].headers).not.toHaveProperty('proxy-authorization');
});

test('does not go round a proxy that refuses, and does not show its password', async () => {
  const [site, { proxy }] = [await startHttp(echoHost), await startProxy()];
  const error = await guardedGet(site.url(), { proxy: proxy.replace('p%40ss', 'wrong'), allowPrivate }).catch(
    (cause) => cause,
  );
  expect(error).toMatchObject({ code: 'proxy-failed', message: expect.stringContaining('407') });
  expect(error.message).not.toContain('wrong');
  expect(site.connections).toBe(0);
});

test('RDAP and WHOIS go through the proxy too', async () => {
  const { asked, proxy } = await startProxy();
  const whois = await startWhois((query) => (query === 'example' ? `whois: ${whois.server}` : 'created: 2020-01-02'));
  const { options, rdap } = await startInternet({ whois, rdap: await startRdap(() => rdapRecord('2019-01-01')) });
  const { registrationOf } = new Registry(createContext({ ...options, proxy }));
  expect([(await registrationOf('a.test')).source, (await registrationOf('a.example')).source]).toEqual([
    'rdap',
    'whois',
  ]);
  expect(asked).toEqual([rdap, rdap, whois, whois].map(({ port }) => `127.0.0.1:${port}`));
});

/** It knows a.test from a file, and so asks no DNS. */
async function startSquid() {
  const spare = createTcpServer();
  const { port } = await listen(spare);
  await once(spare.close(), 'close');
  const folder = mkdtempSync(join(tmpdir(), 'phishsieve-squid-'));
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'hosts'), '127.0.0.1 a.test\n');
  const settings = `http_port 127.0.0.1:${port}; hosts_file ${folder}/hosts; http_access allow all; visible_hostname proxy.test
    pid_filename none; access_log none; cache_log /dev/null; cache deny all; pinger_enable off; shutdown_lifetime 0 seconds`;
  writeFileSync(join(folder, 'squid.conf'), settings.replace(/;\s*|\n\s*/g, '\n'));
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const squid = spawn('squid', ['-N', '-n', `inspect${port}`, '-f', join(folder, 'squid.conf')], {
    env,
    stdio: 'ignore',
  });
  onTestFinished(async () => {
    if (squid.kill()) await once(squid, 'exit');
    rmSync(folder, { recursive: true });
  });
  await once(squid, 'spawn');
  await vi.waitFor(() => once(connect(port, '127.0.0.1').end(), 'connect'), 30_000);
  return `http://127.0.0.1:${port}`;
}

test('through Squid: by address, and by name with no look-up here', async () => {
  const signer = await createAuthority();
  const sites = [
    await startHttp(echoHost),
    await startHttp(echoHost, { tls: await createCertificate(['a.test'], { signer }) }),
  ];
  const dns = await startDns();
  const options = { proxy: await startSquid(), dnsServers: [dns.server], ca: signer.cert };
  const hostsSeen = (more) =>
    Promise.all(
      sites.map(async ({ url }) => String((await guardedGet(url('/', 'a.test'), { ...options, ...more })).body)),
    );
  const hosts = sites.map(({ port }) => `a.test:${port}`);
  expect(await hostsSeen({ proxyResolves: true })).toEqual(hosts);
  expect(sites[0].requests[0].headers.via).toContain('proxy.test');
  expect(dns.questions).toEqual([]);
  await expect(guardedGet(sites[0].url(), { ...options, proxyResolves: true })).rejects.toMatchObject({
    code: 'private-address',
  });
  expect(await hostsSeen({ allowPrivate })).toEqual(hosts);
});
