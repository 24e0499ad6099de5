import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Fastify from 'fastify';
import { expect, it } from 'vitest';
import { projectRoot, scratchFolder } from '../../../test/support/files.js';
import { addWebRoutes } from './web.js';

it("serves the app's files, typed and under a strict policy, and nothing beside them", async () => {
  const root = scratchFolder();
  mkdirSync(join(root, 'web/assets'), { recursive: true });
  for (const name of ['web/index.html', 'web/assets/qr.wasm', 'secret.txt']) writeFileSync(join(root, name), name);
  const app = Fastify();
  await addWebRoutes(app, join(root, 'web'));

  const { body, headers } = await app.inject('/');
  expect([body, headers['content-type']]).toEqual(['web/index.html', 'text/html; charset=utf-8']);
  expect(headers['content-security-policy']).toContain("default-src 'none'; script-src 'self' 'wasm-unsafe-eval';");
  expect((await app.inject('/assets/qr.wasm')).headers['content-type']).toBe('application/wasm');
  expect((await app.inject({ url: '/', headers: { 'if-none-match': headers.etag } })).statusCode).toBe(304);
  for (const path of ['/..%2fsecret.txt', '/assets']) expect((await app.inject(path)).statusCode).toBe(404);
});

it("gives the app the library's model, which its folder lacks", async () => {
  const app = Fastify();
  await addWebRoutes(app, scratchFolder());
  const { rawPayload } = await app.inject('/assets/url.model');
  expect(rawPayload.equals(readFileSync(join(projectRoot, 'models/url.model')))).toBe(true);
});
