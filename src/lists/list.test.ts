import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { createDetector } from '../core.js';
import { linkOrNull } from '../url/link.js';
import { compareEntries, parseEntry } from './entry.js';
import { entriesOf, findEntry } from './entry-index.js';
import { createList } from './list.js';
import { coversTenants } from './tenants.js';

// It finds nothing, so that every flag is a list's.
const model = { thresholds: { suspicious: 0.8, phishing: 0.9 }, score: () => 0.1 };
const list = (action, origin, entries, options = {}) =>
  createList({ name: `${origin} ${action}`, action, origin }, entries, { onWarning() {}, ...options });
const decidedBy = async (options, url) =>
  (await createDetector({ model, ...options })).check(url).reasons.find(({ code }) => code.endsWith('list'))?.code;

describe('entries', () => {
  test.each([
    [' BAD.Example. ', 'bad.example'],
    ['*.bad.example', 'bad.example'],
    ['*://*.bad.example/*', 'bad.example'],
    ['hxxps://ann:pw@Host[.]example:8443//kit/#top', 'host.example/kit'],
    ['https://host.example/%41%2f?a=%62&amp;c', 'host.example/A%2F?a=b&c'],
    ['host.example/a&amp;b', 'host.example/a&b'],
    ['bücher.example', 'xn--bcher-kva.example'],
    ['http://3221225985/', '192.0.2.1'],
    ['http://[2001:DB8::1]/a', '[2001:db8::1]/a'],
  ])('%s is %s', (text, entry) => expect(parseEntry(text)).toBe(entry));

  test.each([
    'com',
    'not a url',
    'ann@corp.example',
    'ba*d.example',
    '192.0.2.0/24',
    'bad.example\tphishing',
    'http://bad.example,phishing',
    `${'a.'.repeat(130)}example`,
  ])('%s is none', (text) => expect(parseEntry(text)).toBeNull());

  test('the short cut for plain entries agrees with the parser', () => {
    const plain = fc.stringMatching(
      /^(https?:\/\/)?([a-z0-9_-]{1,4}\.){1,3}[a-z]{2,3}(\/([aB.~_@+,=:!$-]|%[235C][0156DFf]){0,3}){0,3}(\?([a=&.@+,:!$/]|%[235C][0156DFf]){0,6})?$/,
    );
    fc.assert(
      fc.property(plain, (text) => parseEntry(text) === parseEntry(` ${text}`)),
      { numRuns: 2000 },
    );
  });

  test('a bad entry is named, or handed to onInvalid', () => {
    expect(() => list('block', 'user', ['a.example', '', 'not a url'])).toThrow('"not a url" in the list "user block"');
    const invalid = [];
    expect(list('block', 'user', [7, 'a.example'], { onInvalid: (text) => invalid.push(text) }).index.count).toBe(1);
    expect(invalid).toEqual([7]);
  });
});

describe('matching', () => {
  const block = [
    'bad.example',
    'https://docs.host.example/d/EVIL',
    'host.example/kit/',
    'forms.example/r?id=A',
    'www.w.example',
  ];

  test.each([
    'https://bad.example./x',
    'https://a_b_.bad.example/',
    'http://bad.example\\@good.example/',
    'https:bad.example/x',
    'http://good.example%2F@bad.example/',
    'hxxps[:]//bad[.]example',
    'bad(.)example/a',
    '<https://bad.example>',
    ' BAD.EXAMPLE ',
    'bad.example:443',
    'https://docs.host.example/d/EVIL/edit',
    'https://host.example/kit',
    'https://host.example/kit/a?b',
    'https://host.example//%6Bit/',
    'https://host.example/x/../kit',
    'https://forms.example/r?id=A&utm=1',
    'https://forms.example/r/?utm=1&amp;id=%41',
    'https://w.example/',
    'https://www.google.com/url?q=https://bad.example/',
    'https://bad.example/?url=https://www.google.com/',
    'https://popular.example/out?to=https%3A%2F%2Fbad.example',
  ])('%s is blocked', async (url) => expect(await decidedBy({ block }, url)).toBe('blocklist'));

  test.each([
    'https://bad.example.good.test/',
    'https://notbad.example/',
    'https://docs.host.example/d/OTHER',
    'https://docs.host.example/d/evil',
    'https://host.example/kitchen',
    'https://host.example/',
    'https://forms.example/r?id=B',
    'https://forms.example/r?id=AB',
    'https://forms.example/r/x?id=A',
    'https://mail.w.example/',
  ])('%s is not', async (url) => expect(await decidedBy({ block }, url)).toBeUndefined());

  test('padding hides nothing', async () => {
    const pairs = Array.from({ length: 5000 }, (_, number) => `p${number}=1`).join('&');
    for (const url of [
      `https://bad.example/?${'x'.repeat(2 ** 20)}`,
      `https://${'a.'.repeat(400)}bad.example/`,
      `https://forms.example/r?${pairs}&id=A`,
    ]) {
      expect(await decidedBy({ block }, url)).toBe('blocklist');
    }
  });

  test('the reason names the list and the entry', async () => {
    const { reasons } = (await createDetector({ model, block })).check('host.example/kit/a');
    expect(reasons[0].message).toBe('The block list "block" has the entry host.example/kit.');
  });

  const some = (items, maxLength) => fc.array(fc.constantFrom(...items), { maxLength });
  const places = fc.record({
    labels: some(['a', 'b', 'www'], 2),
    segments: some(['x', 'X', 'xy'], 2),
    pairs: some(['i=1', 'i=2', 'j=1', 'J=1', 'k'], 4),
  });
  const hostOf = ({ labels }) => [...labels, 'site.example'].join('.');
  const urlOf = (place) => `https://${hostOf(place)}/${place.segments.join('/')}?${place.pairs.join('&')}`;

  function naiveCovers(entry, link, fold) {
    const [host, linkHost] = [hostOf(entry), hostOf(link)];
    const isOnHost = `.${linkHost}`.endsWith(`.${host}`) || (host === `www.${linkHost}` && link.labels[0] !== 'www');
    const isInFolder = entry.segments.every((segment, at) => fold(segment) === fold(link.segments[at] ?? ''));
    const isSamePage = entry.segments.length === link.segments.length;
    const hasPairs = entry.pairs.every((pair) => link.pairs.map(fold).includes(fold(pair)));
    return isOnHost && isInFolder && hasPairs && (entry.pairs.length === 0 || isSamePage);
  }

  test('finds what trying every entry finds', () => {
    let hits = 0;
    const many = fc.array(places, { maxLength: 150, size: 'max' });
    fc.assert(
      fc.property(many, many, fc.boolean(), (given, links, ignoreCase) => {
        const fold = (text) => (ignoreCase ? text.toLowerCase() : text);
        // Entries with a query, mostly: a bare host would decide every link.
        const entries = given.filter(({ pairs }, at) => pairs.length > 0 || at % 8 === 0);
        const { index } = list('block', 'user', entries.map(urlOf), { ignoreCase });
        const canonical = entries.map((entry) => fold(parseEntry(urlOf(entry))));
        expect([...entriesOf(index)]).toEqual([...new Set(canonical)]);
        for (const link of links) {
          const covering = canonical.filter((_, at) => naiveCovers(entries[at], link, fold));
          const found = findEntry(index, linkOrNull(urlOf(link)));
          if (covering.length === 0) expect(found).toBeNull();
          else
            expect(covering.includes(found) && covering.every((other) => compareEntries(found, other) >= 0)).toBe(true);
          hits += Number(found !== null);
        }
      }),
      { numRuns: 100 },
    );
    expect(hits).toBeGreaterThan(1000);
  });

  test('holds many entries over many pages, and no others', () => {
    const urlAt = (number) =>
      `https://host.example/${'p'.repeat(40)}?form=${number % 250}&id=${Math.floor(number / 250)}`;
    const long = `https://long.example/${'é'.repeat(60_000)}`;
    const urls = [...Array.from({ length: 50_000 }, (_, number) => urlAt(number)), long];
    const { index } = list('block', 'user', [...urls, ...urls.slice(0, 1000)]);
    expect(index.count).toBe(50_001);
    expect(urls.filter((url) => findEntry(index, linkOrNull(url)) !== parseEntry(url))).toEqual([]);
    expect(findEntry(index, linkOrNull(urlAt(50_000)))).toBeNull();
  });
});

describe('precedence', () => {
  test.each([
    ["the user's own before a feed's", ['allow', 'user', 'site.example'], ['block', 'feed', 'a.site.example/x/y']],
    [
      "the user's block before a feed's allow",
      ['block', 'user', 'site.example'],
      ['allow', 'feed', 'a.site.example/x'],
    ],
    [
      'the longer host before the longer path',
      ['allow', 'user', 'a.site.example'],
      ['block', 'user', 'site.example/x/y'],
    ],
    ['the longer path', ['allow', 'feed', 'site.example/x/y'], ['block', 'feed', 'site.example/x']],
    ['a query', ['allow', 'user', 'site.example/x/y?i=1'], ['block', 'user', 'site.example/x/y']],
    ['block in a tie', ['block', 'user', 'a.site.example/x'], ['allow', 'user', 'www.a.site.example/x/']],
  ])('%s', async (_name, winner, loser) => {
    const lists = [winner, loser].map(([action, origin, entry]) => list(action, origin, [entry]));
    for (const order of [lists, lists.toReversed()]) {
      expect(await decidedBy({ lists: order }, 'https://a.site.example/x/y?i=1')).toBe(`${winner[0]}list`);
    }
  });

  test('a block on any hop wins, and an allow clears only its own', async () => {
    const url = 'https://www.youtube.com/redirect?q=https://site.example/';
    expect(await decidedBy({ allow: ['youtube.com'], block: ['site.example'] }, url)).toBe('blocklist');
    expect(await decidedBy({ allow: ['site.example'], block: ['youtube.com'] }, url)).toBe('blocklist');
    expect(await decidedBy({ allow: ['youtube.com'] }, url)).toBeUndefined();
  });
});

describe('platforms', () => {
  test("an allow entry passes to a platform's tenants, and adding it says so", async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    expect(await decidedBy({ allow: ['pages.dev', 'corp.example'] }, 'https://paypal-verify.pages.dev/')).toBe(
      'allowlist',
    );
    expect(warn.mock.calls).toEqual([[expect.stringContaining('Allowing pages.dev also allows every site')]]);
    warn.mockRestore();
  });

  test.each([
    'pages.dev',
    'weebly.com',
    'co.uk',
    'amazonaws.com',
    'google.com',
    'storage.googleapis.com',
    'sites.google.com/view',
    'ipfs.io/ipfs',
  ])('%s covers tenants', (entry) => expect(coversTenants(entry)).toBe(true));

  test.each([
    'shop.pages.dev',
    'corp.example',
    'corp.internal',
    '192.0.2.1',
    'storage.googleapis.com/ours',
    'sites.google.com/view/ours',
    'bafy1.ipfs.cf-ipfs.com',
  ])('%s covers none', (entry) => expect(coversTenants(entry)).toBe(false));
});
