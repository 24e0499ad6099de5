/** The web app in Chromium, served on loopback. Times are taken inside the page. */
import type { Browser, Page } from 'playwright-core';
import { createDetector } from '../src/index.js';
import { startServer } from '../src/server/index.js';
import { ListStore } from '../src/store/index.js';
import { launchChromium } from '../test/support/chromium.js';
import { inFolder, printRow } from './measure.js';

const WORDS = ['rose', 'harbour', 'login', 'atlas', 'secure', 'paypal', 'garden', 'metro', 'kiln', 'verify', 'north'];
const STARTS = 5;

function generatedLinks(count: number): string[] {
  const word = (seed: number): string => WORDS[Math.floor(seed) % WORDS.length];
  return Array.from({ length: count }, (_, at) => {
    const host = `${word(at / 121)}.${word(at)}-${word(at / 11)}${at.toString(36)}.example`;
    return `https://${host}/${word(at / 7)}/${word(at / 3)}.html?id=${at}`;
  });
}

/** In the page. Gives the time at which `selector` first matches, and the longest wait for a timer until then. */
const watch = (selector: string): string => `new Promise((resolve) => {
  let last = performance.now();
  let stall = 0;
  const timer = setInterval(() => {
    const now = performance.now();
    stall = Math.max(stall, now - last);
    last = now;
    if (document.querySelector('${selector}')) resolve({ at: now, stall }), clearInterval(timer);
  }, 10);
})`;

/** Of all of Chromium's processes. On a busy machine it says more than the clock. */
async function cpuMs(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, 0);
}

/** With nothing cached. A link is entered as soon as there is a box. */
async function firstVerdict(browser: Browser, url: string): Promise<{ page: Page; ms: number }> {
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  await page.addInitScript(`
    ${watch('textarea')}.then(() => document.execCommand('insertText', false, 'paypa1.example'));
    globalThis.verdict = ${watch('.verdict-banner')};`);
  await page.goto(url);
  const { at } = await page.evaluate<{ at: number }>('verdict');
  await page.getByText('Ready for use offline').waitFor();
  return { page, ms: at };
}

async function timePaste(browser: Browser, url: string, count: number, name: string): Promise<void> {
  const links = generatedLinks(count);
  const { page } = await firstVerdict(browser, url);
  await page.getByRole('button', { name: 'Clear' }).click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), links.join('\n'));
  await page.evaluate(`globalThis.table = ${watch('tbody tr')};
    addEventListener('keydown', () => { globalThis.start = performance.now(); });`);
  const cpuBefore = await cpuMs(browser);
  await page.keyboard.press('ControlOrMeta+v');
  const { ms, stall } = await page.evaluate<Record<string, number>>(
    'table.then(({ at, stall }) => ({ ms: at - start, stall }))',
  );
  const cpu = (await cpuMs(browser)) - cpuBefore;
  await page.getByText(`1–50 of ${count.toLocaleString('en')}`).waitFor();
  await page.close();

  const { check } = await createDetector();
  const start = performance.now();
  for (const link of links) check(link);
  const ratio = ms / (performance.now() - start);
  printRow(
    name,
    `${ms.toFixed(0)} ms, ${ratio.toFixed(1)} x check in Node; Chromium's CPU ${cpu.toFixed(0)} ms; longest stall ${stall.toFixed(0)} ms`,
  );
}

async function measure(home: string): Promise<void> {
  const usersHome = process.env.PHISHSIEVE_HOME;
  process.env.PHISHSIEVE_HOME = home;
  const [server, browser] = await Promise.all([startServer({ port: 0 }), launchChromium()]);
  try {
    const starts: number[] = [];
    while (starts.length < STARTS) {
      const { page, ms } = await firstVerdict(browser, server.url);
      starts.push(ms);
      await page.close();
    }
    const median = starts.sort((a, b) => a - b)[STARTS >> 1];
    printRow(`app: first visit to first verdict, median of ${STARTS}`, `${median.toFixed(0)} ms`);
    await timePaste(browser, server.url, 100_000, 'app: paste 100,000 links, to the sorted table');
    await new ListStore().addEntries(['listed.example']);
    await timePaste(browser, server.url, 100_000, "the same, compared with the service's lists too");
  } finally {
    await Promise.all([browser.close(), server.close()]);
    if (usersHome === undefined) delete process.env.PHISHSIEVE_HOME;
    else process.env.PHISHSIEVE_HOME = usersHome;
  }
}

export async function run(): Promise<void> {
  await inFolder(measure);
}
