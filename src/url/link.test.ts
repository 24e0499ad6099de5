import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasSharedData, sharedPath } from '../../test/support/files.js';
import { defang } from './defang.js';
import { parseLink } from './link.js';
import { MAX_URL_LENGTH } from './shorten.js';

it.each([
  ['bad.example', 'https://bad.example/'],
  [' BAD.EXAMPLE ', 'https://bad.example/'],
  ['bad.example:443', 'https://bad.example/'],
  ['bad.example:8080/a', 'https://bad.example:8080/a'],
  ['//bad.example/a', 'https://bad.example/a'],
  ['localhost:3000', 'https://localhost:3000/'],
  ['<https://bad.example>', 'https://bad.example/'],
  ['"<https://bad.example/a>"', 'https://bad.example/a'],
  ['\ufeff\u200bhttps://bad.\texam\nple/', 'https://bad.example/'],
  ['hxxps[:]//bad[.]example', 'https://bad.example/'],
  ['HXXP[://]bad[dot]example/a[.]php', 'http://bad.example/a.php'],
  ['bad(.)example/a', 'https://bad.example/a'],
  ['bad [.] example', 'https://bad.example/'],
  ['hxxp[s]://bad.example', 'https://bad.example/'],
  ['https://https://bad.example', 'https://bad.example/'],
  ['https://bad.example).', 'https://bad.example/'],
  ['https://bad.example,phishing', 'https://bad.example/'],
  ['https://good.example,@bad.example', 'https://good.example,@bad.example/'],
  ['https:bad.example/x', 'https://bad.example/x'],
  ['view-source:https://bad.example/', 'https://bad.example/'],
  ['https://good.example/wiki/Dot_(.)', 'https://good.example/wiki/Dot_(.)'],
  ['https://bücher.example/', 'https://xn--bcher-kva.example/'],
  ['http://[::1]:8080/', 'http://[::1]:8080/'],
  ['good.example@bad.example/login', 'https://good.example@bad.example/login'],
])('reads %j as %s', (input, href) => {
  expect(parseLink(input).href).toBe(href);
});

it.each([
  ['', 'empty'],
  [' <> ', 'empty'],
  ['not a url', 'malformed'],
  ['hello', 'malformed'],
  ['3.14', 'malformed'],
  ['12345', 'malformed'],
  ['http://', 'malformed'],
  ['user@bad.example', 'email-address'],
  ['mailto:a@b.example', 'not-web'],
  ['file:///etc/passwd', 'not-web'],
  ['JaVa\nScript:alert(1)', 'script'],
  ['data:text/html,hi', 'script'],
])('says why %j is no link', (input, problem) => {
  expect(parseLink(input).problem).toBe(problem);
});

it.each([
  ['http://0xC0.0.513/', true],
  ['http://3221225985/', true],
  ['http://0300.0.2.1/', true],
  ['http://192.0.2.01/', true],
  ['http://192.0.2.1@3221225985/', true],
  ['http://192.0.2.1/', false],
  ['192.0.2.1:8080/a', false],
  ['hxxp://192.0.2[.]1', false],
])('knows whether %s disguises its address', (input, disguisedIp) => {
  expect(parseLink(input)).toMatchObject({ host: '192.0.2.1', disguisedIp });
});

const PADDING = 4 * MAX_URL_LENGTH;

it.each([
  ['query', `https://bad.example/?${'a'.repeat(PADDING)}`],
  ['user name', `https://good.example${'a'.repeat(PADDING)}@bad.example/`],
  ['slashes', `https:${'/'.repeat(PADDING)}bad.example/`],
  ['invisible letters', `https://bad${'\u00ad'.repeat(PADDING)}.example/`],
  ['encoded invisible letters', `https://bad${'%C2%AD'.repeat(PADDING)}.example/`],
])('finds the host behind padding in the %s', (_place, input) => {
  expect(parseLink(input)).toMatchObject({ host: 'bad.example', truncated: true });
});

it('defangs so that nothing is clickable, and reads the result back', () => {
  expect(defang('https://bad.example/a.php?u=http://b.example')).toBe(
    'hxxps://bad[.]example/a.php?u=hxxp://b[.]example',
  );
  fc.assert(
    fc.property(fc.webUrl({ withQueryParameters: true }), (url) => {
      const { href } = parseLink(url);
      fc.pre(href !== undefined && !/[([]/.test(href));
      expect(parseLink(defang(href)).href).toBe(href);
    }),
  );
});

describe.runIf(hasSharedData)('the web-platform vectors', () => {
  const vectors = (name) =>
    JSON.parse(readFileSync(sharedPath('conformance', name), 'utf8')).filter((vector) => vector.input !== undefined);
  const nodeHost = (input) => (URL.canParse(input) ? new URL(input).hostname : null);

  it('give the same host wherever Node agrees with them', () => {
    const cases = [
      ...vectors('urltestdata.json').filter(({ protocol }) => /^(?:https?|ftp|wss?):$/.test(protocol)),
      ...vectors('toascii.json').map(({ input, output }) => ({ input: `https://${input}/x`, hostname: output })),
    ].filter(({ input, hostname }) => hostname && nodeHost(input) === hostname);
    expect(cases.length).toBeGreaterThan(200);
    expect(cases.filter(({ input, hostname }) => parseLink(input).host !== hostname)).toEqual([]);
  });

  it('are refused wherever Node refuses them too', () => {
    const cases = vectors('urltestdata.json').filter(
      ({ input, failure }) => failure && /^https?:/.test(input) && !URL.canParse(input),
    );
    expect(cases.length).toBeGreaterThan(100);
    expect(cases.filter(({ input }) => !parseLink(input).problem)).toEqual([]);
  });
});
