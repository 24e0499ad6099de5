import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stratifiedFolds, stratifiedSplit, timeSplit } from './splits.js';

const labels = Uint8Array.from({ length: 1000 }, (_, row) => Number(row < 100));
const positivesIn = (rows) => rows.filter((row) => labels[row]).length;

it('keeps the shares of the classes, and follows the seed', () => {
  const { train, test } = stratifiedSplit(labels, 0.2, 1);
  expect([train.length, positivesIn(train), test.length, positivesIn(test)]).toEqual([800, 80, 200, 20]);
  expect(stratifiedSplit(labels, 0.2, 1).test).toEqual(test);
  expect(stratifiedSplit(labels, 0.2, 2).test).not.toEqual(test);
});

it('balances the classes around a large group', () => {
  const groups = Array.from(labels, (_, row) => (row < 50 ? 'large' : row >> 1));
  const { test } = stratifiedSplit(labels, 0.2, 1, groups);
  expect([test.length, positivesIn(test)]).toEqual([200, 20]);
});

it('tests each row once, and never divides a group', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(1), fc.nat(9))), fc.integer({ min: 2, max: 5 }), (rows, count) => {
      const groups = rows.map(([, group]) => group);
      const folds = stratifiedFolds(
        Uint8Array.from(rows, ([label]) => label),
        count,
        1,
        groups,
      );
      expect(folds.flatMap(({ test }) => [...test]).sort((a, b) => a - b)).toEqual([...rows.keys()]);
      for (const { train, test } of folds) {
        expect(train.length + test.length).toBe(rows.length);
        expect(test.some((row) => train.some((other) => groups[other] === groups[row]))).toBe(false);
      }
    }),
  );
});

it('tests on the latest rows, and keeps a moment whole', () => {
  expect([...timeSplit(Float64Array.of(5, Number.NaN, 1, 4, 4, 2), 0.3).test]).toEqual([0, 3, 4]);
  expect([...timeSplit(Float64Array.of(1, 1, 1, 2), 0.5).test]).toEqual([3]);
});
