import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { projectRoot, scratchFolder } from './support/files.js';

// npm passes its own settings down, and they would point a nested install back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?:package|lifecycle|config_local)/.test(name)),
);
const run = async (cwd, command, ...args) => (await promisify(execFile)(command, args, { cwd, env })).stdout;

/** A repository of the checkout's files as they are now, with nothing built. */
async function freshRepository() {
  const folder = scratchFolder();
  const files = (await run(projectRoot, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split(
    '\0',
  );
  for (const file of files.filter((name) => name && existsSync(join(projectRoot, name)))) {
    cpSync(join(projectRoot, file), join(folder, file));
  }
  await run(folder, 'git', 'init', '-q');
  await run(folder, 'git', 'add', '.');
  await run(folder, 'git', '-c', 'user.name=test', '-c', 'user.email=test@test.example', 'commit', '-qm', 'All');
  return `git+file://${folder}`;
}

/** `npm pack` builds again, which must not happen under the other tests' feet, so it packs from a clone. */
async function packedTarball(repository) {
  const folder = scratchFolder();
  return join(
    folder,
    (await run(folder, 'npm', 'pack', '--silent', '--prefer-offline', repository)).trim().split('\n').at(-1),
  );
}

const PROGRAM = `
import { type CheckResult, createDetector } from 'phishsieve';
const result: CheckResult = (await createDetector({ block: ['bad.example'] })).check('bad.example');
// @ts-expect-error: the verdicts are a closed set.
const wrong: CheckResult['verdict'] = 'safe';
console.log(result.verdict);`;

describe('installed outside the checkout', async () => {
  const repository = await freshRepository();

  it.each([
    ['from a git URL', () => repository],
    ['from npm pack', () => packedTarball(repository)],
  ])('%s, the command and the typed library work', { timeout: 300_000 }, async (_name, source) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    await run(folder, 'npm', 'install', '--prefer-offline', await source());
    expect(await run(folder, 'node_modules/.bin/phishsieve', 'check', 'wikipedia.org')).toMatch(/^clean/);

    writeFileSync(join(folder, 'main.ts'), PROGRAM);
    await run(folder, join(projectRoot, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'main.ts');
    expect(await run(folder, process.execPath, 'main.js')).toBe('phishing\n');

    const { exports } = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
    const imports = Object.keys(exports)
      .filter((path) => /^\.\/\w+$/.test(path))
      .map((path) => `await import('phishsieve${path.slice(1)}');`);
    await run(folder, process.execPath, '--input-type=module', '-e', imports.join(''));
    expect(existsSync(join(folder, 'node_modules/phishsieve/dist/web/index.html'))).toBe(true);
    const built = readdirSync(join(folder, 'node_modules/phishsieve/dist'), { recursive: true, encoding: 'utf8' });
    expect(built.filter((name) => name.endsWith('.model'))).toEqual([]);
  });
});
