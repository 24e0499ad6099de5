/** A steady load with list changes, malformed requests and bursts of overload. The test runs it briefly, the benchmark long. */
import { Agent } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { callerOf, metricOf } from './api.js';
import { startServe } from './processes.js';

const KEY = 'a-key-for-the-load-test';
const JSON_TYPE = { 'content-type': 'application/json' };
const STEADY = 'always-blocked.example';

const MALFORMED = [
  ['POST /v1/check', '{"urls": [', JSON_TYPE],
  ['POST /v1/check', { urls: [1, null] }],
  ['POST /v1/check', '{"__proto__": {"a": 1}}', JSON_TYPE],
  ['POST /v1/check', '<a/>', { 'content-type': 'text/xml' }],
  ['POST /v1/check', `${'['.repeat(5000)}${']'.repeat(5000)}`, JSON_TYPE],
  ['POST /v1/scan', '--x\r\nno end', { 'content-type': 'multipart/form-data; boundary=x' }],
  ['POST /v1/entries', { entries: ['not a host'] }],
  ['POST /v4/threatMatches:find', { threatInfo: { threatEntries: [{ hash: 'AAAA' }] } }],
  ['GET /v1/lists/%zz'],
  ['GET /v1/check?url=a&url=b'],
  ['GET /v1/check?url=a', undefined, { authorization: 'Bearer wrong' }],
  ['GET /v1/check?url=a', undefined, { 'content-length': 'many' }],
];

/** `counts` has keys such as `check 200`, `overload 429`, `check lost` and `check wrong`. */
export async function soak({ urls, home, seconds, rate, burstEvery }) {
  const server = await startServe(['--list-changes'], { PHISHSIEVE_HOME: home, PHISHSIEVE_API_KEY: KEY });
  const headers = { authorization: `Bearer ${KEY}` };
  const call = callerOf(server.url, { headers, agent: new Agent({ keepAlive: true }) });
  // Another address, with a rate limit of its own.
  const greedyAgent = new Agent({ keepAlive: true, maxSockets: 32, localAddress: '127.0.0.2' });
  const greedy = callerOf(server.url, { headers, agent: greedyAgent });
  const counts: Record<string, number> = {};
  const memory: number[] = [];
  const some = (from, length) => Array.from({ length }, (_, step) => urls[(from + step) % urls.length]);

  async function count(kind, answer, isRight = (_json) => true) {
    const outcome = await answer.then(
      ({ status, json }) => (status < 300 && !isRight(json) ? 'wrong' : status),
      () => 'lost',
    );
    counts[`${kind} ${outcome}`] = (counts[`${kind} ${outcome}`] ?? 0) + 1;
    return outcome;
  }
  const isBlocked = (result) => result.reasons[0]?.code === 'blocklist';

  function steady(turn) {
    if (turn % 10 === 0) return count('malformed', call(...MALFORMED[(turn / 10) % MALFORMED.length]));
    if (turn % 50 === 1) return count('scan', call('POST /v1/scan', { text: some(turn, 20).join(' and ') }));
    const body = { urls: [STEADY, ...some(turn, turn % 50 === 2 ? 50 : 1)] };
    return count('check', call('POST /v1/check', body), ({ results }) => isBlocked(results[0]));
  }

  async function reload(round) {
    const text = [STEADY, ...Array.from({ length: 5000 }, (_, at) => `host-${at}.round-${round}.example`)].join('\n');
    await count('reload', call('POST /v1/lists', { name: 'feed', text, own: true, replace: true }));
    await count('check', call(`GET /v1/check?url=host-7.round-${round}.example`), isBlocked);
  }

  async function burst() {
    const padded = JSON.stringify({ urls: some(0, 2000) }).padEnd(7_000_000);
    await Promise.all(Array.from({ length: 12 }, () => count('overload', greedy('POST /v1/check', padded, JSON_TYPE))));
    await Promise.all(Array.from({ length: 3000 }, () => count('overload', greedy('GET /v1/check?url=a.example'))));
  }

  await reload('first');
  const start = performance.now();
  const every = async (ms, work) => {
    for (let turn = 0; turn * ms < seconds * 1000; turn++) {
      await sleep(Math.max(0, start + turn * ms - performance.now()));
      await work(turn);
    }
  };
  const perTick = rate / 10;
  await Promise.all([
    every(100, (tick) => Promise.all(Array.from({ length: perTick }, (_, step) => steady(tick * perTick + step)))),
    every(2000, reload),
    every(burstEvery * 1000, burst),
    every(1000, async () => memory.push((await metricOf(call, 'process_resident_memory_bytes')) / 2 ** 20)),
  ]);
  return { counts, memory, status: await server.stop(), log: server.output() };
}
