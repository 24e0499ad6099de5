/** Long-running processes for tests and benchmarks: the built commands, and Redis. All listen on loopback. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { cliPath } from './cli.js';

const running = new Set<(signal: string) => Promise<unknown>>();

export const stopProcesses = () => Promise.all([...running].map((stop) => stop('SIGKILL')));

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Waits until `probe` gives something truthy. */
export async function until(probe, timeoutMs = 50_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(25)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${probe}`);
}

/** Resolves once the output matches `ready`. `stop` gives the exit status. */
export async function startProcess(command, args, ready, env = {}) {
  const child = spawn(command, args, {
    env: { ...process.env, NO_COLOR: '1', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'exit').finally(() => running.delete(stop));
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    return (await exited)[0];
  };
  running.add(stop);
  await Promise.race([exited, until(() => ready.test(output) || !running.has(stop))]);
  if (!ready.test(output)) throw new Error(`${command} did not start: ${output}`);
  return { pid: child.pid, stop, output: () => output };
}

export async function startServe(args = [], env = {}) {
  const serve = await startProcess(
    process.execPath,
    [cliPath, 'serve', '--port', '0', ...args],
    /Listening on .*\n/,
    env,
  );
  return { ...serve, url: /Listening on (.*)/.exec(serve.output())[1] };
}

export const startWorker = (queue, args = [], env = {}) =>
  startProcess(process.execPath, [cliPath, 'worker', '--queue', queue, ...args], /is ready/, env);

/** A persistent Redis with its files in `folder`. After `stop`, `start` brings it back on the same port. */
export async function startRedis(folder, more = []) {
  const port = await freePort();
  const args = [
    '--bind',
    '127.0.0.1',
    '--port',
    String(port),
    '--dir',
    folder,
    '--appendonly',
    'yes',
    '--save',
    '',
    ...more,
  ];
  let server = null;
  const start = async () => {
    server = await startProcess('redis-server', args, /Ready to accept/);
  };
  await start();
  return { url: `redis://127.0.0.1:${port}`, start, stop: (signal) => server.stop(signal) };
}
