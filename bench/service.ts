/** The service beside an empty route on the same framework. Rates are per second of the server's own CPU time. */
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { callerOf, metricOf } from '../test/support/api.js';
import { startProcess, startServe, stopProcesses } from '../test/support/processes.js';
import { inFolder, printRow, sampleUrls } from './measure.js';

const ROUNDS = 5;
const SINGLES = 15_000;
const CONNECTIONS = 32;
const BATCH = 1000;
const PACED_SECONDS = 3;

const EMPTY = '() => ({})';
const BARE_CHECK = '({ query, body }) => (body ? { results: body.urls.map(check) } : check(query.url))';

/** Fastify with one route, and no guard, validation or metrics. */
async function startBare(handler: string): Promise<string> {
  const code = `
  import Fastify from '${import.meta.resolve('fastify')}';
  import { createDetector } from '${import.meta.resolve('../dist/index.js')}';
  const { check } = await createDetector();
  const app = Fastify();
  app.route({ method: ['GET', 'POST'], url: '/v1/check', handler: ${handler} });
  app.get('/metrics', () => 'process_cpu_seconds_total ' + (process.cpuUsage().user + process.cpuUsage().system) / 1e6);
  console.log(await app.listen({ host: '127.0.0.1', port: 0 }));`;
  return (await startProcess(process.execPath, ['--input-type=module', '-e', code], /http.*\n/)).output().trim();
}

const get = (url: string): Buffer =>
  Buffer.from(`GET /v1/check?url=${encodeURIComponent(url)} HTTP/1.1\r\nHost: localhost\r\n\r\n`);

function post(urls: string[]): Buffer {
  const body = JSON.stringify({ urls });
  const headers = `Host: localhost\r\nContent-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}`;
  return Buffer.from(`POST /v1/check HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
}

/** One request at a time on each connection. Node's own client would cost more than the server. */
async function openClient(base: string): Promise<{ send(request: Buffer): Promise<void>; close(): void }> {
  const socket = connect({ host: '127.0.0.1', port: Number(new URL(base).port), noDelay: true });
  await once(socket, 'connect');
  let missing = 0;
  let answered = (): void => {};
  socket.on('data', (chunk: Buffer) => {
    if (missing === 0) {
      const head = chunk.toString('latin1', 0, chunk.indexOf('\r\n\r\n') + 4);
      if (!head.startsWith('HTTP/1.1 200')) throw new Error(`The server answered ${chunk}`);
      missing = head.length + Number(/content-length: (\d+)/i.exec(head)?.[1]);
    }
    missing -= chunk.length;
    if (missing === 0) answered();
  });
  const send = (request: Buffer): Promise<void> =>
    new Promise((resolve) => {
      answered = resolve;
      socket.write(request);
    });
  return { send, close: () => socket.destroy() };
}

/** Each request's milliseconds. With a `rate`, they count from when it was due, so that a stall is not hidden. */
async function load(base: string, requests: Buffer[], rate = 0): Promise<number[]> {
  const clients = await Promise.all(Array.from({ length: CONNECTIONS }, () => openClient(base)));
  const times: number[] = [];
  const start = performance.now();
  let next = 0;
  await Promise.all(
    clients.map(async ({ send, close }) => {
      for (let at = next++; at < requests.length; at = next++) {
        const due = rate ? start + (at * 1000) / rate : performance.now();
        // A timer is up to a millisecond late, which is not the server's doing.
        const isEarly = due > performance.now();
        if (isEarly) await sleep(due - performance.now());
        const from = isEarly ? performance.now() : due;
        await send(requests[at]);
        times.push(performance.now() - from);
      }
      close();
    }),
  );
  return times.sort((a, b) => a - b);
}

async function ratePerCpuSecond(base: string, requests: Buffer[]): Promise<number> {
  const cpu = (): Promise<number> => metricOf(callerOf(base), 'process_cpu_seconds_total');
  const before = await cpu();
  await load(base, requests);
  return requests.length / ((await cpu()) - before);
}

/** Each server's median round, after one to warm up. They take turns, so that a busy moment slows them alike. */
async function medians(bases: string[], measure: (base: string) => Promise<number>): Promise<number[]> {
  const figures = bases.map((): number[] => []);
  for (let round = 0; round <= ROUNDS; round++)
    for (const [at, base] of bases.entries()) figures[at].push(await measure(base));
  return figures.map((own) => own.slice(1).sort((a, b) => a - b)[ROUNDS >> 1]);
}

const whole = (figure: number): string => Math.round(figure).toLocaleString('en');

async function measure(home: string): Promise<void> {
  const all = await sampleUrls();
  const urls = Array.from({ length: all.length }, (_, at) => all[(at * 7919) % all.length]);
  const { url: ours } = await startServe([], { PHISHSIEVE_HOME: home });
  const [empty, bare] = [await startBare(EMPTY), await startBare(BARE_CHECK)];

  let capacity = 0;
  for (const [name, requestOf] of [
    ['GET', get],
    ['POST', (url: string) => post([url])],
  ] as const) {
    const requests = urls.slice(0, SINGLES).map(requestOf);
    const [rate, floor, plain] = await medians([ours, empty, bare], (base) => ratePerCpuSecond(base, requests));
    printRow(
      `single checks by ${name}`,
      `${whole(rate)}/s, ${whole((100 * rate) / floor)}% of an empty route's ${whole(floor)}`,
    );
    printRow('  a bare route that only calls check', `${whole(plain)}/s`);
    capacity = rate;
  }

  const paced = urls.slice(0, (capacity / 2) * PACED_SECONDS).map((url) => post([url]));
  const [p99, floor] = await medians(
    [ours, empty],
    async (base) => (await load(base, paced, capacity / 2))[Math.floor(paced.length * 0.99)],
  );
  printRow(
    `p99 at ${whole(capacity / 2)} a second`,
    `${p99.toFixed(1)} ms; the empty route's is ${floor.toFixed(1)} ms`,
  );

  const batches = Array.from({ length: 80 }, (_, at) => post(urls.slice(at * BATCH, (at + 1) * BATCH)));
  const [rate] = await medians([ours], (base) => ratePerCpuSecond(base, batches));
  printRow(`batches of ${whole(BATCH)}`, `${whole(rate * BATCH)} URLs/s`);
}

export const run = (): Promise<void> => inFolder((home) => measure(home).finally(stopProcesses));
