import { countPositives, indices } from './data.js';
import { createRandom, shuffle } from './random.js';

/** Row numbers, ascending. */
export interface Split {
  train: Int32Array;
  test: Int32Array;
}

/** Rows with the same group, such as a site, always stay on one side. */
type Groups = ArrayLike<string | number>;

/**
 * A random split that keeps the classes' shares on both sides, as nearly as any groups allow.
 *
 * @example
 * const { train, test } = stratifiedSplit(examples.labels, 0.2, 1);
 * const model = await learner(selectRows(examples, train), { seed: 1 });
 */
export function stratifiedSplit(labels: Uint8Array, testShare: number, seed: number, groups?: Groups): Split {
  const parts = deal(labels, [1 - testShare, testShare], seed, groups);
  return splitBy(labels.length, (row) => parts[row] === 1);
}

/**
 * Each row is tested in exactly one of the splits.
 *
 * @example
 * for (const { train, test } of stratifiedFolds(labels, 5, 1, sites)) console.log(train.length, test.length);
 */
export function stratifiedFolds(labels: Uint8Array, folds: number, seed: number, groups?: Groups): Split[] {
  const parts = deal(labels, new Array(folds).fill(1 / folds), seed, groups);
  return Array.from({ length: folds }, (_, fold) => splitBy(labels.length, (row) => parts[row] === fold));
}

/**
 * Tests on the latest rows. Rows of the same time stay together, and undated ones (NaN) are trained on.
 *
 * @example
 * timeSplit(Float64Array.of(3, 1, 2, 4), 0.25); // { train: [0, 1, 2], test: [3] }
 */
export function timeSplit(times: Float64Array, testShare: number): Split {
  const dated = times.filter((time) => !Number.isNaN(time)).sort();
  const boundary = dated[Math.max(0, dated.length - Math.ceil(testShare * times.length))];
  const isEarliest = boundary === dated[0] && dated.length === times.length;
  return splitBy(times.length, (row) => times[row] > boundary || (times[row] === boundary && !isEarliest));
}

function splitBy(rows: number, isTest: (row: number) => boolean): Split {
  const all = indices(rows);
  return { train: all.filter((row) => !isTest(row)), test: all.filter(isTest) };
}

/** The part of each row. Groups are dealt largest first, each to the part that is shortest of its classes. */
function deal(labels: Uint8Array, shares: number[], seed: number, groups?: Groups): Int32Array {
  const ids = new Map<string | number, number>();
  const groupOf = indices(labels.length).map((row) => {
    if (!groups) return row;
    if (!ids.has(groups[row])) ids.set(groups[row], ids.size);
    return ids.get(groups[row]) as number;
  });
  const count = groups ? ids.size : labels.length;
  const sizes = [new Int32Array(count), new Int32Array(count)];
  for (let row = 0; row < labels.length; row++) sizes[labels[row]][groupOf[row]]++;
  const order = shuffle(indices(count), createRandom(seed));
  if (groups) order.sort((a, b) => sizes[0][b] + sizes[1][b] - sizes[0][a] - sizes[1][a]);

  const positives = countPositives(labels);
  const totals = [labels.length - positives || 1, positives || 1];
  const filled = shares.map(() => [0, 0]);
  const partOf = new Int32Array(count);
  for (const group of order) {
    let least = Infinity;
    for (let part = 0; part < shares.length; part++) {
      let fullness = 0;
      for (let label = 0; label < 2; label++) {
        const size = sizes[label][group];
        fullness += (size * (filled[part][label] + size / 2)) / (shares[part] * totals[label]);
      }
      if (fullness < least) [least, partOf[group]] = [fullness, part];
    }
    for (let label = 0; label < 2; label++) filled[partOf[group]][label] += sizes[label][group];
  }
  return groupOf.map((group) => partOf[group]);
}
