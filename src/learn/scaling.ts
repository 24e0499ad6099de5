import { columnOf, createMatrix, type Matrix, sortedSample } from './data.js';

export type Scaling = 'none' | 'min-max' | 'standard';

/** Output column `i` is `(value - offset[i]) * factor[i]`, of input column `kept[i]`, with `fill[i]` for a missing value. */
export interface Scaler {
  kept: Int32Array;
  fill: Float64Array;
  offset: Float64Array;
  factor: Float64Array;
}

const MEDIAN_ROWS = 20_000;

/** NaN and infinite values count as missing, and become the column's median. */
export function fitScaler(matrix: Matrix, kept: Int32Array, scaling: Scaling): Scaler {
  const perColumn = (): Float64Array => new Float64Array(kept.length);
  const scaler = { kept, fill: perColumn(), offset: perColumn(), factor: perColumn().fill(1) };
  kept.forEach((column, at) => {
    const known = knownValues(matrix, column);
    if (known.length === 0) return;
    const sample = sortedSample(known, MEDIAN_ROWS);
    scaler.fill[at] = sample[sample.length >> 1];
    if (scaling === 'none') return;
    const [offset, spread] = scaling === 'min-max' ? extent(known) : moments(known);
    scaler.offset[at] = offset;
    if (spread > 0) scaler.factor[at] = 1 / spread;
  });
  return scaler;
}

function knownValues(matrix: Matrix, column: number): Float32Array {
  const values = columnOf(matrix, column);
  let count = 0;
  for (let row = 0; row < values.length; row++) if (Number.isFinite(values[row])) values[count++] = values[row];
  return values.subarray(0, count);
}

function extent(values: Float32Array): [lowest: number, range: number] {
  const lowest = values.reduce((a, b) => Math.min(a, b));
  return [lowest, values.reduce((a, b) => Math.max(a, b)) - lowest];
}

function moments(values: Float32Array): [mean: number, deviation: number] {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  const mean = sum / values.length;
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += (values[at] - mean) ** 2;
  return [mean, Math.sqrt(squares / values.length)];
}

export function applyScaler({ kept, fill, offset, factor }: Scaler, { rows, columns, values }: Matrix): Matrix {
  const scaled = createMatrix(rows, kept.length);
  for (let row = 0, target = 0; row < rows; row++) {
    for (let at = 0; at < kept.length; at++) {
      const value = values[row * columns + kept[at]];
      scaled.values[target++] = ((Number.isFinite(value) ? value : fill[at]) - offset[at]) * factor[at];
    }
  }
  return scaled;
}
