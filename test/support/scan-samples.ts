import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { burn } from '@kenjiuno/msgreader/lib/Burner.js';
import { prepareZXingModule, writeBarcode } from 'zxing-wasm/writer';
import { createDetector } from '../../src/core.js';

/** Blocks bad.example. A link such as `score-950.example` scores 0.95, so that no test depends on the shipped model. */
export const testDetector = (options = {}) =>
  createDetector({
    block: ['bad.example'],
    model: {
      thresholds: { suspicious: 0.9, phishing: 0.99 },
      score: ({ href }) => Number(/score-(\d+)/.exec(href)?.[1] ?? 10) / 1000,
      rankOf: ({ host }) => (host.startsWith('popular') ? 1000 : Number.POSITIVE_INFINITY),
    },
    ...options,
  });

const base64Lines = (content) => Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\r\n');

export const part = (type, body, ...headers) => [`Content-Type: ${type}`, ...headers, '', body].join('\r\n');

export const attached = (name, type, content) =>
  part(
    type,
    base64Lines(content),
    `Content-Disposition: attachment; filename="${name}"`,
    'Content-Transfer-Encoding: base64',
  );

let boundaries = 0;

export function multipart(subtype, ...parts) {
  const boundary = `b${++boundaries}b`;
  const body = `${parts.map((text) => `--${boundary}\r\n${text}\r\n`).join('')}--${boundary}--\r\n`;
  return part(`multipart/${subtype}; boundary="${boundary}"`, body);
}

export function mail(body, headers = {}) {
  const all = { From: 'News <news@shop.example>', To: 'ann@corp.example', Subject: 'Hello', ...headers };
  const lines = Object.entries(all).flatMap(([name, values]) =>
    [values].flat().map((value) => `${name}: ${value}\r\n`),
  );
  return lines.join('') + body;
}

export const htmlMail = (html, headers = {}) => mail(part('text/html; charset=utf-8', html), headers);

export const mbox = (...mails) =>
  mails.map((text) => `From a@b.example Mon Jan  4 10:00:00 2027\n${text}\n\n`).join('');

export async function qrPng(text) {
  const wasmBinary = readFileSync(createRequire(import.meta.url).resolve('zxing-wasm/writer/zxing_writer.wasm'));
  prepareZXingModule({ overrides: { wasmBinary } });
  return Buffer.from(await (await writeBarcode(text, { format: 'QRCode', scale: 4 })).image.arrayBuffer());
}

/** A compound file, written by another library than the one that reads it. A value is a stream's bytes or a folder. */
export function compoundFile(tree) {
  const entries = [];
  const add = (name, value, type) => {
    const entry = { name, type, length: 0 };
    const index = entries.push(entry) - 1;
    if (type === 2) Object.assign(entry, { length: value.length, binaryProvider: () => new Uint8Array(value) });
    else
      entry.children = Object.entries(value).map(([key, item]) => add(key, item, item instanceof Uint8Array ? 2 : 1));
    return index;
  };
  add('Root Entry', tree, 5);
  return burn(entries);
}

/** The folder of an Outlook message or attachment, from its properties by id. */
export function outlookFolder(properties, folders = {}) {
  const streams = Object.entries(properties).map(([id, value]) =>
    typeof value === 'string'
      ? [`__substg1.0_${id}001F`, Buffer.from(value, 'utf16le')]
      : [`__substg1.0_${id}${value instanceof Uint8Array ? '0102' : '000D'}`, value],
  );
  return { '__properties_version1.0': new Uint8Array(32), ...Object.fromEntries(streams), ...folders };
}

export const squidLine = (time, client, url, method = 'GET') =>
  `${time}.250    45 ${client} TCP_MISS/200 1234 ${method} ${url} - HIER_DIRECT/192.0.2.9 text/html\n`;
