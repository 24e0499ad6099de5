/** A million entries: loading them through each door, looking links up in them, and starting cold with them stored. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scramble } from '../src/learn/random.js';
import { createList, type List, matchLists } from '../src/lists/list.js';
import { type Link, linkOrNull } from '../src/url/link.js';

const COUNT = 1_000_000;
const dist = (path: string): string => new URL(`../dist/${path}`, import.meta.url).href;
const word = (number: number): string => (scramble(number) >>> 0).toString(36);

const SHAPES: Record<string, (number: number) => string> = {
  domains: (n) => `login-${word(n)}.example`,
  URLs: (n) => `https://www.${word(n)}-secure.example/wp-content/${word(~n)}/login.php${n % 4 ? '' : `?u=${n}%2F`}`,
  'paths on one host': (n) => `https://host.example/d/${word(n)}/view`,
  'queries on one host': (n) => `https://host.example/r?form=${n % 1000}&id=${Math.floor(n / 1000)}`,
};

const entries = (shape: string, count: number, from = 0): string[] =>
  Array.from({ length: count }, (_, number) => SHAPES[shape](from + number));

// The peak is Linux's own figure where there is one: `maxRSS` starts from that of the parent process.
const REPORT_USAGE = `data:text/javascript,${encodeURIComponent(`
  import { existsSync, readFileSync, writeSync } from 'node:fs';
  process.on('exit', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
    const peak = /VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? maxRSS;
    writeSync(3, JSON.stringify({ cpu: (userCPUTime + systemCPUTime) / 1000, wall: performance.now(), peak: peak / 1024 }));
  });`)}`;

/** The best of some runs of a whole process. */
function measure(args: string[], home: string, runs = 1): string {
  const [{ cpu, wall, peak }] = Array.from({ length: runs }, () => {
    const { output, status } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
      env: { ...process.env, PHISHSIEVE_HOME: home },
      stdio: ['ignore', 'ignore', 'inherit', 'pipe'],
    });
    if (status !== 0 && status !== 1) throw new Error(`${args.join(' ')} failed.`);
    return JSON.parse(String(output[3]));
  }).sort((a, b) => a.wall - b.wall);
  return `${Math.round(wall)} ms (CPU ${Math.round(cpu)}), ${Math.round(peak)} MB`;
}

function nanosecondsPerLookup(list: List, links: Link[]): number {
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    for (const link of links) matchLists([list], link);
    return performance.now() - start;
  });
  return Math.round((Math.min(...times) * 1e6) / links.length);
}

export async function run(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'phishsieve-bench-'));
  const [file, empty, home] = ['list.txt', 'empty', 'home'].map((name) => join(folder, name));
  const cli = new URL(dist('cli/main.js')).pathname;
  const check = [cli, 'check', 'https://shop.example/cart'];
  const row = (label: string, figures: string): void => console.log(`  ${label.padEnd(34)}${figures}`);
  const toLinks = (texts: string[]): Link[] => texts.map((text) => linkOrNull(text) as Link);
  const elsewhere = toLinks(Array.from({ length: 20_000 }, (_, n) => `https://www.${word(n)}.test/a/b?c=${n}`));
  try {
    console.log('Lists, with none');
    row('check', measure(check, empty, 5));
    for (const shape of Object.keys(SHAPES)) {
      console.log(`Lists, with a million ${shape}`);
      const all = entries(shape, COUNT);
      writeFileSync(file, `${all.join('\n')}\n`);
      const library = `import { createDetector } from '${dist('index.js')}';
        const word = ${word}, scramble = ${scramble}, shape = ${SHAPES[shape]};
        await createDetector({ block: (function* () { for (let n = 0; n < ${COUNT}; n++) yield shape(n); })() });`;
      row('createDetector({ block })', measure(['--input-type=module', '-e', library], empty));
      row('check --block', measure([...check, '--block', file], empty));
      row('lists add', measure([cli, 'lists', 'add', file], home));
      row('check, with them stored', measure(check, home, 5));
      rmSync(home, { recursive: true });

      const info = { name: shape, action: 'block', origin: 'user' } as const;
      const lists = [createList(info, all.slice(0, 1000)), createList(info, all)];
      const kinds = { 'other sites': elsewhere, 'near misses': toLinks(entries(shape, 20_000, COUNT)) };
      for (const [kind, links] of Object.entries(kinds)) {
        const [small, large] = lists.map((list) => nanosecondsPerLookup(list, links));
        row(`lookup of ${kind}`, `${large} ns; with a thousand entries, ${small} ns`);
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
