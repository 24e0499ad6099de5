import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redactText, redactUrl } from './redact.js';

const ANN = 'ann.lee+news@corp.example';
const base64 = (text) => Buffer.from(text).toString('base64');
const hex = (text) => Buffer.from(text).toString('hex');

const SPELLINGS = {
  plain: (text) => text,
  escaped: encodeURIComponent,
  'escaped twice': (text) => encodeURIComponent(encodeURIComponent(text)),
  'every letter escaped': (text) => hex(text).replace(/../g, '%$&'),
  base64,
  base64url: (text) => Buffer.from(text).toString('base64url'),
  'escaped base64': (text) => encodeURIComponent(base64(text)),
  'base64 twice': (text) => base64(base64(text)),
  'base64 of escapes': (text) => base64(encodeURIComponent(text)),
  hex,
};

test.each(Object.entries(SPELLINGS))('removes an address that is %s from each part of a URL', (_name, spell) => {
  fc.assert(
    fc.property(
      fc.stringMatching(/^[a-z0-9][a-z0-9._+-]{0,20}@[a-z][a-z0-9-]{1,12}\.(com|co\.uk|example)$/),
      (address) => {
        const text = spell(address);
        expect(redactUrl(`https://bad.example/#${text}`)).toBe('https://bad.example/');
        expect(redactUrl(`https://bad.example/kit/${text}/next`)).toBe('https://bad.example/kit//next');
        expect(redactUrl(`bad.example/a?e=${text}&id=7`)).toBe('bad.example/a?e=&id=7');
        expect(redactUrl(`https://${text}@bad.example/a`)).toBe('https://bad.example/a');
      },
    ),
    { numRuns: 40 },
  );
});

test.each([
  [`https://bad.example/#x1${base64(ANN)}`, 'https://bad.example/'],
  [`https://bad.example/t?d=${base64(JSON.stringify({ id: 7, to: ANN }))}&a=1`, 'https://bad.example/t?d=&a=1'],
  ['https://bad.example/?to=a@one.example,b@two.example', 'https://bad.example/?to=,'],
  ['https://bad.example/?to=j%C3%B6rg%40b%C3%BCcher.example', 'https://bad.example/?to='],
  [
    'https://go.example/?url=https%3A%2F%2Fbad.example%2F%23ann%2540corp.example',
    'https://go.example/?url=https%3A%2F%2Fbad.example%2F%23',
  ],
  [
    'https://urldefense.proofpoint.com/v2/url?u=http-3A__bad.example_-23ann-40corp.example&d=1',
    'https://urldefense.proofpoint.com/v2/url?u=http-3A__bad.example_-23&d=1',
  ],
  [`mailto:${ANN}?cc=${ANN}`, 'mailto:?cc='],
  [ANN, ''],
])('%s', (url, redacted) => expect(redactUrl(url)).toBe(redacted));

test.each([
  'https://good.example/lib@1.2.3/index.js',
  'https://good.example/logo@2x.png',
  'https://good.example/@ann.lee/post?#',
  'https://good.example/maps/@51.5,-0.12,15z',
  'https://docs.example/d/e/1FAIpQLSd9xKq3ZbT0aVw/viewform?a=%20%2F',
  'good.example',
])('leaves %s as it is', (url) => expect(redactUrl(url)).toBe(url));

test('marks the place in running text, if asked', () => {
  expect(redactText(`Dear ${ANN}, see ${base64(ANN)}.`, '[address]')).toBe('Dear [address], see [address].');
});

test('copes with long hostile text', () => {
  for (const unit of ['a', '@', 'a@', 'a@a.', '%25', 'QUFB']) {
    expect(redactUrl(`https://bad.example/${unit.repeat(20_000)}/#${ANN}`)).not.toContain('corp.example');
  }
});
