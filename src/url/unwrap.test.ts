import { expect, it } from 'vitest';
import { embeddedLinks } from './embedded.js';
import { parseLink } from './link.js';
import { MAX_WRAPPER_DEPTH, unwrap } from './unwrap.js';

const TARGET = 'https://bad.example/a?b=1&c=2';
const ENCODED = encodeURIComponent(TARGET);
const base64 = (text) => Buffer.from(text).toString('base64url');
const google = (url) => `https://www.google.com/url?q=${encodeURIComponent(url)}&sa=D`;

it.each([
  `https://eur01.safelinks.protection.outlook.com/?url=${ENCODED}&data=1`,
  `https://gcc02.safelinks.protection.office365.us/?data=1&amp;url=${ENCODED}`,
  `https://urldefense.proofpoint.com/v1/url?u=${ENCODED}&k=1`,
  'https://urldefense.proofpoint.com/v2/url?u=https-3A__bad.example_a-3Fb-3D1-26c-3D2&d=1',
  `https://urldefense.com/v3/__${TARGET}__;!!x!y$`,
  google(TARGET),
  `https://maps.google.co.kr/url?q=&url=${ENCODED}`,
  'https://www.google.de/amp/s/bad.example/a?b=1&c=2',
  'https://bad-example.cdn.ampproject.org/c/s/bad.example/a?b=1&c=2',
  `https://translate.google.com/translate?sl=auto&u=${ENCODED}`,
  'https://bad-example.translate.goog/a?b=1&_x_tr_sl=auto&c=2',
  `https://www.bing.com/ck/a?!&&p=1&u=a1${base64(TARGET)}&ntb=1`,
  `https://l.facebook.com/l.php?u=${ENCODED}&h=1`,
  `https://clicktime.symantec.com/abc?u=${ENCODED}`,
  `https://abc.r.eu-west-1.awstrack.me/L0/${ENCODED}/1/0102/sig=1`,
  `https://track.pstmrk.it/3s/${encodeURIComponent('bad.example/a?b=1&c=2')}/abc/AQ`,
  `https://linkprotect.cudasvc.com/url?a=${ENCODED}&c=E`,
  `https://eu-west-1.protection.sophos.com/?d=bad.example&u=${base64(TARGET)}`,
  `https://secure-web.cisco.com/1abc/${ENCODED}`,
  `https://www.youtube.com/redirect?q=${ENCODED}`,
  `https://href.li/?${TARGET}`,
  `https://nam02.safelinks.protection.outlook.com/?url=${encodeURIComponent(google(google(TARGET)))}`,
])('unwraps %s', (input) => {
  expect(unwrap(input).target.href).toBe(TARGET);
});

it('restores what Proofpoint took out, counting runs in bytes', () => {
  const wrapped = `https://urldefense.com/v3/__https://bad.example/**Ca*b__;${base64('é[]+')}!!x$`;
  expect(unwrap(wrapped).target.href).toBe('https://bad.example/%C3%A9[]a+b');
});

it('keeps the hyphens of a translated host', () => {
  expect(unwrap('https://my--shop-pages-dev.translate.goog/').target.host).toBe('my-shop.pages.dev');
});

it.each([
  `https://www.google.com/search?q=${ENCODED}`,
  `https://google.top/url?q=${ENCODED}`,
  `https://google.pages.dev/url?q=${ENCODED}`,
  `https://safelinks.protection.outlook.com.other.example/?url=${ENCODED}`,
  'https://www.google.com/url?q=some+words',
])('leaves %s as it is', (input) => {
  expect(unwrap(input)).toMatchObject({ wrappers: [], target: { href: input } });
});

it('stops at its depth limit, and says so', () => {
  const wrap = (depth) => (depth === 0 ? TARGET : google(wrap(depth - 1)));
  expect(unwrap(wrap(MAX_WRAPPER_DEPTH))).toMatchObject({ tooDeep: false, target: { href: TARGET } });
  expect(unwrap(wrap(MAX_WRAPPER_DEPTH + 1)).tooDeep).toBe(true);
});

it.each([
  `/out?to=${ENCODED}`,
  `/out?to=${encodeURIComponent(ENCODED)}`,
  `/out?${ENCODED}`,
  `/go?a=1&u=${base64(TARGET)}`,
  `/go/${base64(TARGET)}/1`,
  '/web/2020/https://bad.example/a',
  '/login?next=//bad.example/a',
  `/#/go?to=${ENCODED}`,
])('finds the link inside %s', (rest) => {
  const inside = embeddedLinks(parseLink(`https://good.example${rest}`));
  expect(inside.map((text) => parseLink(text).host)).toEqual(['bad.example']);
});
