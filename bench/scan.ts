/** The figures of docs/scan.md: `npx tsx bench/scan.ts [mail] [log]`. It needs the shared data, tar and python3. */
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findUrlColumn } from '../dist/table/columns.js';
import { openTable } from '../dist/table/file.js';
import { cliPath, jsonLines } from '../test/support/cli.js';
import { projectRoot, sharedPath } from '../test/support/files.js';

const LOG_BYTES = 1e9;
const MAILBOX_REPEATS = 5;
const REPORT_USAGE = `data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))`;

const row = (name: string, value: string): void => console.log(`${name.padEnd(44)}${value}`);
const share = (count: number, total: number): string => `${count} of ${total} (${((100 * count) / total).toFixed(1)}%)`;

/** Runs the command in a process of its own, with no stored list. Time is CPU time, start-up included. */
function scan(folder: string, args: string[], keepsOutput = true): { output: string; seconds: number; peak: string } {
  const { stdout, stderr, status } = spawnSync(process.execPath, ['--import', REPORT_USAGE, cliPath, 'scan', ...args], {
    env: { ...process.env, PHISHSIEVE_HOME: join(folder, 'home') },
    stdio: ['ignore', keepsOutput ? 'pipe' : 'ignore', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 && status !== 1) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.slice(stderr.lastIndexOf('{')));
  return { output: stdout, seconds: (userCPUTime + systemCPUTime) / 1e6, peak: `${Math.round(maxRSS / 1024)} MB` };
}

function measureMail(folder: string): void {
  const corpus = mkdtempSync(join(folder, 'mail-'));
  for (const name of readdirSync(sharedPath('mail')))
    execFileSync('tar', ['xf', sharedPath('mail', name), '-C', corpus]);

  const python = execFileSync('python3', [join(projectRoot, 'bench/mail-anchors.py'), corpus], { maxBuffer: 2 ** 28 });
  const anchors = Object.entries<string[]>(JSON.parse(python.toString()));
  const expected = anchors.flatMap(([file, links]) => links.map((link) => `${file} ${link}`));
  const links = jsonLines(scan(folder, ['--format', 'jsonl', corpus]).output);
  const found = new Set(links.map(({ file, input }) => `${file} ${input}`));
  row("anchors found, of Python's", share(expected.filter((link) => found.has(link)).length, expected.length));

  const byMessage = ['--by', 'message', '--format', 'jsonl'];
  const messages = jsonLines(scan(folder, [...byMessage, corpus]).output);
  for (const group of ['phishing', 'legitimate', 'legitimate-newsletters']) {
    const verdicts = messages.filter(({ file }) => file.startsWith(join(corpus, group))).map(({ verdict }) => verdict);
    const shareOf = (...wanted: string[]): string =>
      share(verdicts.filter((verdict) => wanted.includes(verdict)).length, verdicts.length);
    row(`${group}: flagged`, shareOf('phishing', 'suspicious'));
    for (const verdict of ['phishing', 'unknown', 'clean']) row(`${group}: ${verdict}`, shareOf(verdict));
  }

  const mailbox = join(folder, 'all.mbox');
  const bodies = anchors.map(([file]) =>
    readFileSync(file, 'latin1')
      .replace(/^From .*\n/, '')
      .replace(/^From /gm, '>$&'),
  );
  const once = bodies.map((body) => `From a@b.example Mon Jan  4 10:00:00 2027\n${body}\n`).join('');
  for (let repeat = 0; repeat < MAILBOX_REPEATS; repeat++) appendFileSync(mailbox, once, 'latin1');
  const { seconds, peak } = scan(folder, [...byMessage, mailbox], false);
  const count = bodies.length * MAILBOX_REPEATS;
  row(`mailbox of ${count} messages`, `${Math.round(count / seconds)} messages/s, ${peak}`);
}

/** A Squid log of the validation URLs, over and over. The detector caches nothing, so repeats gain nothing. */
async function writeLog(path: string): Promise<number> {
  const table = await openTable(sharedPath('urls/valid.csv.gz'));
  const column = findUrlColumn(table) as number;
  const urls: string[] = [];
  for await (const rows of table.batches) for (const { cells } of rows) urls.push(cells[column].replace(/\s/g, '%20'));
  let count = 0;
  do {
    const lines = urls.map((url, at) => {
      const time = (1.8e9 + count++ / 100).toFixed(3);
      return `${time}     45 10.0.${at % 4}.${(at + (count >> 20)) % 250} TCP_MISS/200 18234 GET ${url} - HIER_DIRECT/192.0.2.9 text/html\n`;
    });
    appendFileSync(path, lines.join(''));
  } while (statSync(path).size < LOG_BYTES);
  return count;
}

async function measureLog(folder: string): Promise<void> {
  const path = join(folder, 'access.log');
  const count = await writeLog(path);
  const megabytes = statSync(path).size / 1e6;
  for (const flags of ['--format jsonl', '--by site']) {
    const { seconds, peak } = scan(folder, [...flags.split(' '), path], false);
    const rates = `${(megabytes / seconds).toFixed(1)} MB/s, ${Math.round(count / seconds)} links/s`;
    row(`log of ${Math.round(megabytes)} MB, ${flags}`, `${rates}, ${peak}`);
  }
}

export async function run(parts: string[] = ['mail', 'log']): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'phishsieve-bench-'));
  try {
    if (parts.includes('mail')) measureMail(folder);
    if (parts.includes('log')) await measureLog(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await run(process.argv[2] ? process.argv.slice(2) : undefined);
