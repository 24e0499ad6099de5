import { columnOf, type Matrix, sortedSample } from '../data.js';

/** A matrix with each value replaced by the number of its column's `cuts` that lie below it. */
export interface Binned {
  rows: number;
  /** For each column, ascending. A split after bin `b` has the threshold `cuts[b]`. */
  cuts: Float32Array[];
  /** For each column, a bin a row. */
  bins: Uint8Array[];
}

export const MAX_BINS = 256;
const SAMPLED_ROWS = 200_000;

export function binMatrix(matrix: Matrix): Binned {
  const binned: Binned = { rows: matrix.rows, cuts: [], bins: [] };
  for (let column = 0; column < matrix.columns; column++) {
    const columnValues = columnOf(matrix, column);
    for (let row = 0; row < matrix.rows; row++) if (Number.isNaN(columnValues[row])) columnValues[row] = -Infinity;
    const cuts = cutsOf(sortedSample(columnValues, SAMPLED_ROWS));
    binned.cuts.push(cuts);
    binned.bins.push(binColumn(columnValues, cuts));
  }
  return binned;
}

/** A bin for each distinct value where they are few; otherwise bins of about equal size. */
function cutsOf(sorted: Float32Array): Float32Array {
  const changes: number[] = [];
  for (let at = 1; at < sorted.length; at++) if (sorted[at] !== sorted[at - 1]) changes.push(at);
  const cuts: number[] = [];
  let binStart = 0;
  changes.forEach((at, index) => {
    const cutsLeft = MAX_BINS - 1 - cuts.length;
    const fairSize = (sorted.length - binStart) / (cutsLeft + 1);
    const nextRun = (changes[index + 1] ?? sorted.length) - at;
    if (cutsLeft > 0 && (changes.length - index <= cutsLeft || Math.max(at - binStart, nextRun) >= fairSize)) {
      const middle = Math.fround(sorted[at - 1] / 2 + sorted[at] / 2);
      cuts.push(middle < sorted[at] ? middle : sorted[at - 1]);
      binStart = at;
    }
  });
  return Float32Array.from(cuts);
}

/** A binary search without branches, over the cuts padded to a power of two. */
function binColumn(values: Float32Array, cuts: Float32Array): Uint8Array {
  const padded = new Float32Array(1 << (32 - Math.clz32(cuts.length))).fill(Infinity);
  padded.set(cuts);
  const bins = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) {
    let bin = 0;
    for (let step = padded.length >> 1; step > 0; step >>= 1)
      bin += step & -Number(values[row] > padded[bin + step - 1]);
    bins[row] = bin;
  }
  return bins;
}
