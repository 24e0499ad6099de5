/** 1,000 links under 1,000 domains, through the command, against servers on loopback that take 100 ms. */
import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_LIMITS } from '../src/inspect/limits.js';
import { jsonLines, runCli } from '../test/support/cli.js';
import { rdapRecord, sendHtml, startHttp, startInternet, startRdap, stopServers } from '../test/support/loopback.js';
import { inFolder } from './measure.js';

const LINKS = 1000;
const DELAY_MS = 100;
const ITEM = '<div class="item"><a href="/roses">Roses</a><p>Cut this morning, and brought to your door.</p></div>';
const PAGE = `<title>Flowers</title>${ITEM.repeat(200)}`;

async function measure(name: string, registryDelayMs: number, home: string): Promise<void> {
  const site = await startHttp((_request, response) => setTimeout(() => sendHtml(response, PAGE), DELAY_MS));
  const { flags } = await startInternet({
    rdap: await startRdap(() => sleep(registryDelayMs, rdapRecord('2015-06-01'))),
  });
  const input = Array.from({ length: LINKS }, (_, index) => site.url('/', `shop${index}.test`)).join('\n');
  const start = performance.now();
  const { stdout, stderr } = await runCli(['inspect', ...flags, '--format', 'jsonl'], {
    input,
    env: { PHISHSIEVE_HOME: home },
  });
  const seconds = (performance.now() - start) / 1000;
  const whole = jsonLines(stdout).filter(
    ({ evidence }) => evidence.page && evidence.registration && evidence.dns,
  ).length;
  if (whole !== LINKS) throw new Error(`Only ${whole} of ${LINKS} links have all their evidence. ${stderr}`);
  // What the waiting alone takes, within the default limits.
  const floor =
    (LINKS * Math.max(DELAY_MS / DEFAULT_LIMITS.concurrency, registryDelayMs / DEFAULT_LIMITS.perHost)) / 1000;
  console.log(
    `${name.padEnd(56)}${seconds.toFixed(1).padStart(6)} s  ${(seconds / floor).toFixed(2)} x the waiting alone`,
  );
}

export const run = (): Promise<void> =>
  inFolder(async (home) => {
    try {
      await measure('inspect 1,000 links, pages take 100 ms', 0, home);
      await measure('the same, and their one registry takes 100 ms too', DELAY_MS, home);
    } finally {
      stopServers();
    }
  });
