/** A million entries: loading them through each door, looking links up in them, and starting cold with them stored. */
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scramble } from '../src/learn/random.js';
import { createList, type List, matchLists } from '../src/lists/list.js';
import { type Link, linkOrNull } from '../src/url/link.js';
import { cliPath } from '../test/support/cli.js';
import { describeUsage, inFolder, measureProcess, printRow } from './measure.js';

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

const measure = (args: string[], home: string, runs = 1): string => describeUsage(measureProcess(args, { home, runs }));

function nanosecondsPerLookup(list: List, links: Link[]): number {
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    for (const link of links) matchLists([list], link);
    return performance.now() - start;
  });
  return Math.round((Math.min(...times) * 1e6) / links.length);
}

function measureLists(folder: string): void {
  const [file, empty, home] = ['list.txt', 'empty', 'home'].map((name) => join(folder, name));
  const check = [cliPath, 'check', 'https://shop.example/cart'];
  const toLinks = (texts: string[]): Link[] => texts.map((text) => linkOrNull(text) as Link);
  const elsewhere = toLinks(Array.from({ length: 20_000 }, (_, n) => `https://www.${word(n)}.test/a/b?c=${n}`));
  console.log('Lists, with none');
  printRow('check', measure(check, empty, 5));
  for (const shape of Object.keys(SHAPES)) {
    console.log(`Lists, with a million ${shape}`);
    const all = entries(shape, COUNT);
    writeFileSync(file, `${all.join('\n')}\n`);
    const library = `import { createDetector } from '${dist('index.js')}';
        const word = ${word}, scramble = ${scramble}, shape = ${SHAPES[shape]};
        await createDetector({ block: (function* () { for (let n = 0; n < ${COUNT}; n++) yield shape(n); })() });`;
    printRow('createDetector({ block })', measure(['--input-type=module', '-e', library], empty));
    printRow('check --block', measure([...check, '--block', file], empty));
    printRow('lists add', measure([cliPath, 'lists', 'add', file], home));
    printRow('check, with them stored', measure(check, home, 5));
    rmSync(home, { recursive: true });

    const info = { name: shape, action: 'block', origin: 'user' } as const;
    const lists = [createList(info, all.slice(0, 1000)), createList(info, all)];
    const kinds = { 'other sites': elsewhere, 'near misses': toLinks(entries(shape, 20_000, COUNT)) };
    for (const [kind, links] of Object.entries(kinds)) {
      const [small, large] = lists.map((list) => nanosecondsPerLookup(list, links));
      printRow(`lookup of ${kind}`, `${large} ns; with a thousand entries, ${small} ns`);
    }
  }
}

export const run = (): Promise<void> => inFolder(measureLists);
