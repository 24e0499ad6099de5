/** 5,000 queued inspections through outages, and what a second worker adds on slow pages. All on loopback. */
import { runCli } from '../test/support/cli.js';
import { sendHtml, startHttp, startInternet, stopServers } from '../test/support/loopback.js';
import { inspectThroughOutages } from '../test/support/outage.js';
import { startRedis, startWorker, stopProcesses } from '../test/support/processes.js';
import { inFolder, printRow } from './measure.js';

const LINKS = 5000;
const SLOW_LINKS = 640;
const SLOW_MS = 1000;

async function outages(folder: string): Promise<void> {
  const { results, right, fetches } = await inspectThroughOutages(LINKS, folder);
  printRow(`${LINKS} links; a worker and Redis are killed`, `${results} results, ${right} right, ${fetches} fetches`);
  if (results !== LINKS || right !== LINKS) throw new Error('Not every link has exactly one right result.');
}

async function scaling(folder: string): Promise<void> {
  const env = { PHISHSIEVE_HOME: folder };
  const site = await startHttp((_request, response) =>
    setTimeout(() => sendHtml(response, '<title>Roses</title>'), SLOW_MS),
  );
  const { flags } = await startInternet();
  const { url } = await startRedis(folder);
  let single = 0;
  for (const workers of [1, 2]) {
    await startWorker(url, flags, env);
    const input = Array.from({ length: SLOW_LINKS }, (_, at) => site.url('/', `shop${workers}-${at}.test`)).join('\n');
    const start = performance.now();
    const { stdout } = await runCli(['inspect', '--queue', url, '--format', 'jsonl'], { input, env });
    const rate = ((stdout.split('"title":"Roses"').length - 1) * 1000) / (performance.now() - start);
    single ||= rate;
    printRow(
      `pages that take ${SLOW_MS} ms, workers: ${workers}`,
      `${rate.toFixed(1)} links/s, ${(rate / single).toFixed(2)} x`,
    );
  }
}

export async function run(): Promise<void> {
  for (const part of [outages, scaling]) {
    await inFolder((folder) => part(folder).finally(stopProcesses).finally(stopServers));
  }
}
