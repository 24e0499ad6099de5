import { createMatrix } from '../../src/learn/data.js';
import { createRandom } from '../../src/learn/random.js';

/** Uniform columns in [0, 1), labelled by `rule(row, random)`. */
export function makeExamples(rows, columns, rule, seed = 1) {
  const random = createRandom(seed);
  const matrix = createMatrix(rows, columns);
  matrix.values.set(matrix.values.map(random));
  const labels = Uint8Array.from({ length: rows }, (_, row) =>
    Number(rule(matrix.values.subarray(row * columns, (row + 1) * columns), random)),
  );
  return { matrix, labels };
}

export const accuracyOf = (scores, labels, threshold = 0.5) =>
  labels.filter((label, row) => label === Number(scores[row] > threshold)).length / labels.length;
