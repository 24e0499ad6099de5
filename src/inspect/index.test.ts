import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { redirectTo, sendHtml, startHttp, startInternet, stopServers } from '../../test/support/loopback.js';
import { createDetector, createList } from '../index.js';
import { createInspector } from './index.js';

afterEach(stopServers);

const detector = await createDetector();
const inspectorWith = async (options = {}) =>
  createInspector({ ...(await startInternet()).options, detector, ...options });
const hello = (_request, response) => sendHtml(response, '<title>Hello</title>');

async function all(results) {
  const list = [];
  for await (const result of results) list.push(result);
  return list;
}

/** Answers after `delayOf(path)` ms, and notes the most requests that were open at once, in all and on one host. */
async function startCounting(delayOf) {
  const open = [];
  const most = { overall: 0, onOneHost: 0 };
  const site = await startHttp(async (request, response) => {
    const { host } = request.headers;
    most.overall = Math.max(most.overall, open.push(host));
    most.onOneHost = Math.max(most.onOneHost, open.filter((other) => other === host).length);
    await sleep(delayOf(request.url));
    open.splice(open.indexOf(host), 1);
    hello(request, response);
  });
  return { site, most };
}

test('a block on a hop in the middle wins, from the moment that it is listed', async () => {
  const next = { '/': ['/middle', 'bad.test'], '/middle': ['/end', 'good.test'] };
  const site = await startHttp((request, response) =>
    next[request.url] ? redirectTo(response, site.url(...next[request.url])) : hello(request, response),
  );
  let current = detector;
  const inspector = await inspectorWith({ detector: () => current });
  const codesOf = ({ reasons }) => reasons.map(({ code }) => code);
  expect(codesOf(await inspector.inspect(site.url()))).not.toContain('blocklist');
  current = detector.withLists([createList({ name: 'new', action: 'block', origin: 'user' }, ['bad.test'])]);
  const result = await inspector.inspect(site.url());
  expect(result).toMatchObject({ input: site.url(), verdict: 'phishing', finalUrl: site.url('/end', 'good.test') });
  expect(codesOf(result)).toContain('blocklist');
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  expect(result.evidence.page).not.toHaveProperty('html');
});

test('many links keep their order and the limits, and a bad one stops nothing', async () => {
  const { site, most } = await startCounting((path) => (path === '/0' ? 300 : 40));
  const links = Array.from({ length: 24 }, (_, index) =>
    site.url(`/${index}`, index < 8 ? 'a.test' : `h${index}.test`),
  );
  const inputs = [...links, 'not a url', '', null, 'javascript:alert(1)'];
  const inspector = await inspectorWith({ concurrency: 5, perHost: 2 });
  const [results] = await Promise.all([
    all(inspector.inspectMany(inputs)),
    ...links.map((link) => inspector.inspect(link)),
  ]);
  expect(results.map(({ input }) => input)).toEqual(inputs);
  expect(results.slice(0, 24).every(({ evidence }) => evidence.page.title === 'Hello')).toBe(true);
  expect(results.slice(24).map(({ verdict }) => verdict)).toEqual(['invalid', 'invalid', 'invalid', 'suspicious']);
  expect(most).toEqual({ overall: 5, onOneHost: 2 });
});

test("waiting for a busy host does not use up a link's time", async () => {
  const { site } = await startCounting(() => 150);
  const inspector = await inspectorWith({ perHost: 1, timeoutMs: 1000 });
  const results = await all(inspector.inspectMany(Array(9).fill(site.url())));
  expect(results.map(({ evidence }) => evidence.page?.status)).toEqual(Array(9).fill(200));
});

test('a link that acts is skipped among many, and fetched alone or when told', async () => {
  const site = await startHttp(hello);
  const link = site.url('/unsubscribe?u=7');
  const inspector = await inspectorWith();
  const [{ evidence }] = await all(inspector.inspectMany([link]));
  expect([evidence.missing[0].code, site.connections]).toEqual(['skipped', 0]);
  await inspector.inspect(link);
  await all(inspector.inspectMany([link], { skipActing: false }));
  expect(site.connections).toBe(2);
});

test('reads only a little ahead of an endless source, and hangs up when the reader leaves', async () => {
  const site = await startHttp((request, response) => request.url === '/0' && hello(request, response));
  let taken = 0;
  function* endless() {
    for (;;) yield site.url(`/${taken++}`);
  }
  for await (const _first of (await inspectorWith({ concurrency: 3 })).inspectMany(endless())) break;
  await vi.waitFor(() => expect(site.sockets.size).toBe(0));
  expect(taken).toBeLessThan(20);
});

test('a signal cancels, and every turn at a gate that was passed in is given back', async () => {
  const controller = new AbortController();
  const site = await startHttp(() => controller.abort(new Error('Stop.')));
  const log = [];
  const hostGate = async (host) => {
    log.push(`enter ${host}`);
    return async () => void log.push(`leave ${host}`);
  };
  const inspector = await inspectorWith({ hostGate, registration: false });
  await expect(inspector.inspect(site.url('/', 'a.test'), { signal: controller.signal })).rejects.toThrow('Stop.');
  expect(log).toEqual(['enter a.test', 'leave a.test']);
});

test.each([
  { concurrency: 0 },
  { timeoutMs: '5' },
  { userAgent: 'a\r\nCookie: b' },
  { rdapBootstrap: 'dns.json' },
  { whoisServer: 'a b' },
])('refuses the option %j', (options) =>
  expect(inspectorWith(options)).rejects.toMatchObject({ code: 'invalid-option' }),
);
