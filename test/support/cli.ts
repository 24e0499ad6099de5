import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { projectRoot } from './files.js';

export const cliPath = join(projectRoot, 'dist/cli/main.js');

/** Runs the built command as a user would. Asynchronous, so that servers in the test's own process can answer it. */
export async function runCli(args, { input = '', env = {}, cwd = undefined } = {}) {
  const child = spawn(process.execPath, [cliPath, ...args], { cwd, env: { ...process.env, NO_COLOR: '1', ...env } });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, code };
}

export const jsonLines = (output) =>
  output
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
