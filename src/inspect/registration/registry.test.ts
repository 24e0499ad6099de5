import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support/files.js';
import {
  rdapRecord,
  redirectTo,
  startHttp,
  startInternet,
  startRdap,
  startWhois,
  stopServers,
} from '../../../test/support/loopback.js';
import { pauseOf } from '../backoff.js';
import { createContext } from '../context.js';
import { Registry } from './registry.js';

afterEach(stopServers);

async function setUp(servers) {
  const clock = { time: 0 };
  const internet = await startInternet(servers);
  const { registrationOf } = new Registry(createContext({ ...internet.options, now: () => clock.time }));
  return { ...internet, clock, ask: (domain) => registrationOf(domain).catch((error) => error.code) };
}

const pathsOf = ({ requests }) => requests.map(({ url }) => url);
const referringTo = (href, created = null) =>
  rdapRecord(created, { links: [{ rel: 'related', type: 'application/rdap+json', href }] });

test('fetches the bootstrap when first needed, and asks about a domain once a day', async () => {
  const { ask, rdap, clock } = await setUp({});
  expect(rdap.requests).toEqual([]);
  await Promise.all([ask('a.test'), ask('a.test')]);
  await ask('b.test');
  await ask('a.test');
  clock.time = 25 * 3_600_000;
  await ask('a.test');
  expect(pathsOf(rdap)).toEqual([
    '/dns.json',
    '/rdap/domain/a.test',
    '/rdap/domain/b.test',
    '/dns.json',
    '/rdap/domain/a.test',
  ]);
});

test('keeps the bootstrap between runs, until it is old or damaged', async () => {
  const { options, rdap } = await startInternet();
  const cacheFolder = join(scratchFolder(), 'cache');
  const downloadsAfterRunAt = async (hour) => {
    await new Registry(createContext({ ...options, cacheFolder, now: () => hour * 3_600_000 })).registrationOf(
      'a.test',
    );
    return pathsOf(rdap).filter((path) => path === '/dns.json').length;
  };
  expect([await downloadsAfterRunAt(0), await downloadsAfterRunAt(23), await downloadsAfterRunAt(25)]).toEqual([
    1, 1, 2,
  ]);
  writeFileSync(join(cacheFolder, readdirSync(cacheFolder)[0]), '{"url');
  expect(await downloadsAfterRunAt(25)).toBe(3);
});

test('404 is no such domain, and other trouble is neither that nor kept for long', async () => {
  const rdap = await startRdap((domain, response) => {
    if (domain === 'html.test') return '<h1>Welcome</h1>';
    response.writeHead(domain === 'free.test' ? 404 : 500).end();
  });
  const { ask, clock } = await setUp({ rdap });
  expect(await ask('free.test')).toMatchObject({ registered: false, created: null });
  expect([await ask('html.test'), await ask('down.test')]).toEqual(['bad-reply', 'bad-reply']);
  clock.time = 60_000;
  await ask('down.test');
  expect(pathsOf(rdap).filter((path) => path.includes('down'))).toHaveLength(2);
});

test('leaves a registry alone for as long as it asks, and sits out a short pause', async () => {
  const pauses = ['600', '1'];
  const rdap = await startRdap((_domain, response) =>
    pauses.length > 0 ? response.writeHead(429, { 'Retry-After': pauses.shift() }).end() : rdapRecord('2020-01-01'),
  );
  const { ask, clock } = await setUp({ rdap });
  expect([await ask('a.test'), await ask('b.test')]).toEqual(['rate-limited', 'rate-limited']);
  expect(rdap.requests).toHaveLength(2);
  clock.time = 600_000;
  expect(await ask('a.test')).toMatchObject({ created: '2020-01-01T00:00:00.000Z' });
  expect(rdap.requests).toHaveLength(4);
});

test.each([
  [429, 'Thu, 01 Jan 1970 00:02:00 GMT', 120_000],
  [429, undefined, 60_000],
  [429, 'soon', 60_000],
  [429, '99999999999', 86_400_000],
  [503, '5', 5000],
  [503, undefined, null],
  [200, '5', null],
])('status %i with Retry-After %s is a pause of %s ms', (status, header, pause) =>
  expect(pauseOf(status, header, 0)).toBe(pause),
);

test('follows an RDAP referral only for a missing date, and never to a refused address', async () => {
  const record = (_request, response) => response.end(JSON.stringify(rdapRecord('2021-02-03')));
  const [registrar, inner] = [await startHttp(record), await startHttp(record, { address: '127.0.0.2' })];
  const records = {
    'thin.test': referringTo(registrar.url('/thin')),
    'full.test': referringTo(registrar.url('/full'), '2001-01-01'),
    'inner.test': referringTo(inner.url()),
    'junk.test': referringTo('not a url'),
  };
  const { ask } = await setUp({
    rdap: await startRdap((domain, response) => records[domain] ?? redirectTo(response, inner.url())),
  });
  const created = await Promise.all(Object.keys(records).map(async (domain) => (await ask(domain)).created));
  expect(created).toEqual(['2021-02-03T00:00:00.000Z', '2001-01-01T00:00:00.000Z', null, null]);
  expect(await ask('moved.test')).toBe('private-address');
  expect([pathsOf(registrar), inner.connections]).toEqual([['/thin'], 0]);
});

test('asks WHOIS where there is no RDAP, and follows no referral to a refused address', async () => {
  const inner = await startWhois(() => 'created: 1999-01-01', '127.0.0.2');
  const registrar = await startWhois(() => 'Creation Date: 2022-03-04T05:06:07Z\r\n');
  const registry = await startWhois(
    (domain) =>
      `Domain Name: ${domain}\r\nRegistrar WHOIS Server: ${(domain === 'a.example' ? registrar : inner).server}\r\n`,
  );
  const referrals = { example: registry.server, inner: inner.server };
  const whois = await startWhois((tld) => `domain: ${tld}\nwhois: ${referrals[tld] ?? ''}\ncreated: 1985-01-01\n`);
  const { ask } = await setUp({ whois });
  expect(await ask('a.example')).toMatchObject({ source: 'whois', created: '2022-03-04T05:06:07.000Z' });
  expect(await ask('b.example')).toMatchObject({ registered: true, created: null });
  expect([await ask('a.inner'), await ask('a.invalid'), await ask('-h.example')]).toEqual([
    'private-address',
    'no-registry',
    'no-registry',
  ]);
  expect(whois.queries).toEqual(['example\r\n', 'inner\r\n', 'invalid\r\n']);
  expect(inner.connections).toBe(0);
});

test('leaves a WHOIS server alone once it complains', async () => {
  const registry = await startWhois(() => '% Query rate limit exceeded\n');
  const { ask } = await setUp({ whois: await startWhois(() => `whois: ${registry.server}`) });
  expect([await ask('a.example'), await ask('b.example')]).toEqual(['rate-limited', 'rate-limited']);
  expect(registry.queries).toHaveLength(1);
});
