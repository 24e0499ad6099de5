import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { projectRoot, scratchFile } from '../../test/support/files.js';

it('bundles for a browser, and judges with no Node API, eval or WebAssembly', async () => {
  const entry = scratchFile(
    'entry.js',
    `export { createDetector } from ${JSON.stringify(join(projectRoot, 'src/core.ts'))};
     export { createPageJudge } from ${JSON.stringify(join(projectRoot, 'src/page/index.ts'))};`,
  );
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, lib: { entry, name: 'phishsieve', formats: ['iife'] } },
  });
  const { createDetector, createPageJudge } = runInNewContext(
    `${output[0].code};phishsieve`,
    { URL, TextDecoder, TextEncoder, atob },
    { contextCodeGeneration: { strings: false, wasm: false } },
  );
  const bytesOf = (name) => readFileSync(join(projectRoot, 'models', name));
  const detector = await createDetector({ model: bytesOf('url.model') });
  const judge = await createPageJudge({ detector, model: bytesOf('hybrid.model') });
  const { reasons } = judge.checkPage('https://florist.example/', '<title>PayPal</title><input type="password">');
  expect(reasons[0].code).toBe('brand-claim');
}, 60_000);
