import { expect, it } from 'vitest';
import { datasetOf } from '../../test/support/labelled.js';
import { auditOf } from './audit.js';

const rows = (...lines) => datasetOf(['url,label', ...lines].join('\n'));

it('counts what the test part shares with training, and scores the rule that training suggests', async () => {
  const train = await rows(
    'https://www.a.example,good',
    'https://www.b.example,good',
    'https://c.example/,bad',
    'http://www.d.example,bad',
  );
  const test = await rows(
    'https://www.a.example/,good',
    'https://x.c.example/,bad',
    'https://www.e.example,bad',
    'https://www.e.example,bad',
  );
  expect(auditOf(test, train)).toMatchObject({
    repeated: 1,
    seen: 1,
    seenSites: 2,
    shortcut: { rule: 'phishing unless the URL starts with "https://www."', accuracy: 0.5 },
  });
});

it.each([
  ['age,label\n1,bad\n2,bad\n7,good\n9,good', 'phishing unless age is at least 7', 1],
  ['tld,label\ntop,bad\ntop,bad\ncom,good\norg,good', 'phishing if tld is "top"', 1],
  ['age,label\n1,bad\n1,good\n1,good\n1,good', 'always legitimate', 0.75],
])('finds the shortcut in %j', async (text, rule, accuracy) => {
  expect(auditOf(await datasetOf(text, { columns: 'all' })).shortcut).toEqual({ rule, accuracy });
});
