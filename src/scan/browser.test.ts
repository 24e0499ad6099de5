import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../test/support/chromium.js';
import { projectRoot, scratchFolder } from '../../test/support/files.js';
import { startHttp, stopServers } from '../../test/support/loopback.js';
import { attached, compoundFile, mail, multipart, outlookFolder, qrPng } from '../../test/support/scan-samples.js';

const ENTRY = `
import { createDetector } from '${projectRoot}dist/core.js';
import { scanFile } from '${projectRoot}dist/scan/index.js';
const model = { thresholds: { suspicious: 0.9, phishing: 0.99 }, score: () => 0 };
globalThis.scan = async (bytes) => scanFile(await createDetector({ model }), new Uint8Array(bytes));`;

it('reads mail, tables, gzip, Outlook files and QR codes in a browser bundle, from its own origin alone', async () => {
  const root = scratchFolder();
  writeFileSync(join(root, 'entry.js'), ENTRY);
  writeFileSync(join(root, 'index.html'), '<script type="module" src="./entry.js"></script>');
  await build({ root, logLevel: 'error', configFile: false, build: { minify: false } });
  const server = await startHttp(({ url }, response) => {
    const isAsset = url.startsWith('/assets/');
    response.setHeader('content-type', isAsset ? 'text/javascript' : 'text/html');
    response.setHeader('content-security-policy', "default-src 'self' 'wasm-unsafe-eval'");
    response.end(readFileSync(join(root, 'dist', isAsset ? url : 'index.html')));
  });
  const browser = await launchChromium();
  onTestFinished(() => browser.close().finally(stopServers));
  const page = await browser.newPage();
  await page.goto(server.url());

  const parts = [
    attached('a.csv.gz', 'application/gzip', gzipSync('id,url\n1,"https://a.example/1"\n')),
    attached('a.png', 'image/png', await qrPng('https://a.example/2')),
    attached('a.msg', 'application/octet-stream', compoundFile(outlookFolder({ 1000: 'https://a.example/3' }))),
  ];
  const bytes = [...Buffer.from(mail(multipart('mixed', ...parts)))];
  const { links, messages } = await page.evaluate((content) => globalThis.scan(content), bytes);
  expect(messages[0].unread).toEqual([]);
  expect(links.map(({ url }) => url).sort()).toEqual([1, 2, 3].map((number) => `https://a.example/${number}`));
});
