import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, runInContext } from 'node:vm';
import { build, preview } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { createDetector } from '../src/index.js';
import { launchChromium } from './support/chromium.js';
import { projectRoot, scratchFolder } from './support/files.js';

const LINKS = [
  'hxxps://paypa1-login[.]example/verify',
  'https://xn--pypal-4ve.com/',
  'https://www.wikipedia.org/',
  'bit.ly/a',
];
const expected = LINKS.map((await createDetector()).check);

/** Someone's project, with phishsieve installed. */
function project(files) {
  const root = scratchFolder();
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(projectRoot, join(root, 'node_modules/phishsieve'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(root, name), content);
  return { root, configFile: false, logLevel: 'error' };
}

it('runs in a browser bundle, which brings its model along', async () => {
  const config = project({
    'index.html': '<script type="module" src="main.js"></script>',
    'main.js': "import { createDetector } from 'phishsieve'; window.detector = createDetector();",
  });
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  const results = await page.evaluate(async (links) => links.map((await window.detector).check), LINKS);
  expect(results).toEqual(expected.map((result) => ({ ...result, score: expect.closeTo(result.score, 9) })));
});

it("runs on the model's bytes with web standards alone: no Node API, eval or WebAssembly", async () => {
  const config = project({ 'main.js': "export { createDetector } from 'phishsieve/core';" });
  const [{ output }] = await build({
    ...config,
    build: { write: false, lib: { entry: 'main.js', name: 'core', formats: ['iife'] } },
  });
  const bytes = readFileSync(join(projectRoot, 'models/url.model'));
  const edge = createContext(
    { URL, TextDecoder, TextEncoder, atob, bytes, LINKS },
    { codeGeneration: { strings: false, wasm: false } },
  );
  runInContext(output[0].code, edge);
  const results = await runInContext(
    'core.createDetector({ model: bytes }).then(({ check }) => JSON.stringify(LINKS.map(check)))',
    edge,
  );
  expect(JSON.parse(results)).toEqual(expected);
});
