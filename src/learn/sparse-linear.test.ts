import { expect, it } from 'vitest';
import { FOLDS, fitSparseLinear } from './sparse-linear.js';

const ROWS = 400;
const labels = Uint8Array.from({ length: ROWS }, (_, row) => (row >> 2) % 2);
const folds = Uint8Array.from(labels, (_, row) => row % FOLDS);
// Each row has a term that tells its label, and in a second group one that only the positives of its fold have.
const terms = Int32Array.from([...labels].flatMap((label, row) => [label, label ? 2 + folds[row] : 6]));
const examples = {
  groups: 2,
  terms,
  starts: Uint32Array.from({ length: terms.length + 1 }, (_, at) => at),
  labels,
  weights: new Float32Array(ROWS).fill(1),
  folds,
};
const options = { size: 7, models: [[0, 1]], epochs: 2, learningRate: 0.5, dropout: 0.1, seed: 1 };

it("learns from every row, and keeps each fold out of that fold's table", () => {
  const tables = fitSparseLinear(examples, options);
  for (const [fold, table] of tables.entries()) {
    expect([table[0] < -1, table[1] > 1]).toEqual([true, true]);
    expect([...table.subarray(2, 6)].map(Math.sign)).toEqual([0, 1, 2, 3].map((other) => Number(other !== fold)));
  }
});

it('fits only the groups that it is asked to, and the same each time', () => {
  const train = () => fitSparseLinear(examples, { ...options, models: [[0]] });
  expect([...train()[FOLDS].subarray(2)]).toEqual([0, 0, 0, 0, 0]);
  expect(train()).toEqual(train());
});
