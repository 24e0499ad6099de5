import { expect, it } from 'vitest';
import { createDetector } from '../../../src/index.js';
import { detailOf, withInspection } from './detail.js';

const detector = await createDetector({ block: ['blocked.example'], brands: ['greenvalleybank.example'] });

it.each([
  ['https://a.shop.example/x', ['shop.example', 'a.shop.example']],
  ['https://www.kit.pages.dev/x', ['kit.pages.dev', 'kit.pages.dev']],
  ['https://bit.ly/an-example', ['bit.ly/an-example', 'bit.ly/an-example']],
  ['https://docs.google.com/forms/d/e/1FAIp/viewform', Array(2).fill('docs.google.com/forms/d/e/1FAIp/viewform')],
  ['https://pages.dev/', ['pages.dev']],
])('offers no more than one owner for %s', (url, entries) => {
  const { offers } = detailOf({ ...detector.check(url), verdict: 'suspicious' }, detector, []);
  expect(offers.map(({ entry }) => entry)).toEqual(entries);
});

const cleanVia = (url) => ({
  verdict: 'clean',
  score: 0,
  reasons: [],
  evidence: {},
  hops: [{ url, verdict: 'clean' }],
});
const link = detector.check('https://bit.ly/an-example');

it("applies the device's lists and brands to the hops of an inspection", () => {
  const verdictVia = (url) => withInspection(link, cleanVia(url), detector).verdict;
  expect(verdictVia('https://blocked.example/')).toBe('phishing');
  expect(verdictVia('https://greenva11eybank.example/')).toMatch(/phishing|suspicious/);
  expect(verdictVia('https://www.wikipedia.org/')).toBe('clean');
});

it('lets no page undo a disguised link text', () => {
  const disguised = { ...link, reasons: [{ code: 'text-mismatch', message: '' }] };
  expect(withInspection(disguised, cleanVia(link.url), detector).verdict).toBe('suspicious');
});
