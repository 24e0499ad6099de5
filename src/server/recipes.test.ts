import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { callerOf } from '../../test/support/api.js';
import { projectRoot } from '../../test/support/files.js';
import { freePort, startProcess, stopProcesses } from '../../test/support/processes.js';
import { ListStore } from '../store/store.js';
import { startServer } from './index.js';

const manual = readFileSync(join(projectRoot, 'docs/recipes.md'), 'utf8');
const [filter, bot] = [...manual.matchAll(/```js\n(.*?)```\n/gs)].map(([, code]) => [
  '--input-type=module',
  '-e',
  code,
]);
await new ListStore().addEntries(['bad.example']);
afterAll(stopProcesses);

it('the mail filter adds its verdict, keeps every byte, and asks for another try if the service is down', async () => {
  const server = await startServer({ port: 0 });
  const run = (mail) =>
    new Promise((resolve) => {
      const options = { env: { PHISHSIEVE_URL: server.url }, encoding: 'latin1' } as const;
      execFile(process.execPath, filter, options, (error, output) => resolve(error?.code ?? output)).stdin.end(
        mail,
        'latin1',
      );
    });
  const body = '\r\nCaf\xe9: https://bad.example/\r\n\r\nX-Phishsieve: quoted\r\n';
  expect(await run(`From: a@b.example\r\nx-phishsieve: clean\r\n${body}`)).toBe(
    `From: a@b.example\r\nX-Old-Phishsieve: clean\r\nX-Phishsieve: phishing\r\n${body}`,
  );
  expect(await run('From: a@b.example\nSubject: Hi\n')).toBe('From: a@b.example\nSubject: Hi\nX-Phishsieve: unknown\n');
  await server.close();
  expect(await run('Subject: Later\n\n')).toBe(75);
});

it('the chat bot warns of phishing without posting a link, and is otherwise silent', async () => {
  const port = await freePort();
  await startProcess(process.execPath, bot, /Listening/, { PORT: port, WEBHOOK_TOKEN: 'token' });
  const say = (text, token = 'token') => callerOf(`http://127.0.0.1:${port}`)('POST /', { token, text });
  expect((await say('See [this](https://bad.example/a)!')).json.text).toBe('This looks like phishing: `bad[.]example`');
  expect((await say('See https://www.wikipedia.org/')).json).toEqual({});
  expect((await say('Hello', 'wrong')).status).toBe(403);
});
