import { describe, expect, it } from 'vitest';
import { datasetOf } from '../../test/support/labelled.js';
import { findRepeats } from './dataset.js';

const labelled = (...labels) => ['url,label', ...labels.map((label, row) => `a${row}.example,${label}`)].join('\n');
const labelsOf = async (text, options) => [...(await datasetOf(text, options)).labels];

describe('labels', () => {
  it('are understood when they are words', async () => {
    expect(await labelsOf(labelled('Phishing', ' benign', 'BAD', 'legitimate'))).toEqual([1, 0, 1, 0]);
    expect(await labelsOf('URL,Status,Type\na.example,200,phishing\nb.example,404,benign')).toEqual([1, 0]);
  });

  it.each([
    ['0', '1'],
    ['-1', '1'],
    ['true', 'false'],
    ['yes', 'no'],
  ])('are never guessed from %s and %s', async (a, b) => {
    await expect(datasetOf(labelled(a, b))).rejects.toThrow('--phishing-label');
    expect(await labelsOf(labelled(a, b), { phishingLabels: [a] })).toEqual([1, 0]);
    expect(await labelsOf(labelled(a, b), { legitimateLabels: [a] })).toEqual([0, 1]);
  });

  it('need saying when more than one is left over, or when only a known word is given', async () => {
    await expect(datasetOf(labelled(-1, 0, '1.0'), { phishingLabels: ['1'] })).rejects.toThrow('--legitimate-label');
    await expect(datasetOf(labelled('phishing', 'malware'))).rejects.toThrow('also holds "malware"');
  });

  it('must cover both classes', async () => {
    await expect(datasetOf(labelled('phishing', 'bad'))).rejects.toThrow('only one class');
    await expect(datasetOf(labelled(1, 1), { phishingLabels: ['1'] })).rejects.toThrow('only one class');
  });
});

it.each([
  ['', {}, 'has no rows'],
  ['url,note\na.example,x', {}, '--label-column'],
  ['age,label\n1,bad', {}, '--url-column'],
  ['from,to,label\na.example,b.example,bad', {}, 'with --url-column'],
  ['age,label\n1,bad', { columns: ['size'] }, 'no column "size"'],
  ['age,label\n1,bad', { columns: ['label'] }, 'cannot be a feature'],
  ['age,age,label\n1,2,bad', { columns: 'all' }, 'twice'],
  ['url,label\n???,bad', {}, 'Line 2 has no web link'],
  ['url,label,day\na.example,bad,01/02/2026', { timeColumn: 'day' }, 'line 2: cannot tell what time'],
])('explains what is wrong with %j', async (text, options, message) => {
  await expect(datasetOf(text, options)).rejects.toThrow(message);
});

it('leaves out bad rows, and says why', async () => {
  const skipped = [];
  const text = `${labelled('bad', '', 'malware', 'good')}\nurl,label\nnot a url,bad\nb.example,bad,x`;
  const data = await datasetOf(text, { onSkip: (line, problem) => skipped.push(`${line} ${problem}`) });
  expect(data.lines).toEqual([2, 5]);
  expect(skipped.sort()).toEqual([
    '3 has no label',
    '4 has the unknown label "malware"',
    '6 repeats the header',
    '7 has no web link',
    '8 has 3 cells, but the table has 2 columns',
  ]);
});

it('reads ready-made columns, but not row numbers', async () => {
  const { columns, urls } = await datasetOf(';id;ratio;flag;tld;class\n0;1;0,5;TRUE;com;bad\n1;2;NA;false;top;good', {
    columns: 'all',
  });
  expect(urls).toBeUndefined();
  expect(Object.fromEntries(columns)).toEqual({
    ratio: Float64Array.of(0.5, Number.NaN),
    flag: Float64Array.of(1, 0),
    tld: ['com', 'top'],
  });
});

it.each([
  'a,b,label\n"5,767",0.5,bad\n−1,2,good',
  'a;b;label\n5.767;0,5;bad\n-1;2;good',
  'a;b;label\n5,767;0.5;bad\n-1;2;good',
  'a\tb\tlabel\n5 767\t0,5\tbad\n-1\t2\tgood',
])('reads the numbers of %j by its own decimal mark', async (text) => {
  const { columns } = await datasetOf(text, { columns: 'all' });
  expect([...columns.get('a'), ...columns.get('b')]).toEqual([5767, -1, 0.5, 2]);
});

it('reads times in any zone', async () => {
  const times = ['2026-01-02', '2026/01/02 00:00', '2026-01-02T02:00:00+02:00', '1767312000'];
  const text = ['url,label,seen', ...times.map((time, row) => `a.example,${row ? 'bad' : 'good'},${time}`)].join('\n');
  expect([...(await datasetOf(text, { timeColumn: 'seen' })).times]).toEqual(times.map(() => Date.UTC(2026, 0, 2)));
});

it('finds repeats across spellings, and labels that disagree', async () => {
  const data = await datasetOf(
    'url,label\nA.example,bad\nhxxps://a[.]example/,bad\nb.example,bad\nb.example,good\nc.example,good',
  );
  expect(findRepeats(data)).toEqual({ distinct: [0, 4], repeated: 1, conflicting: 2 });
});
