import { columnOf, createMatrix, type Matrix } from './data.js';

export type Scaling = 'none' | 'min-max' | 'standard';

/** Output column `i` is `(value - offset[i]) * factor[i]`, of input column `kept[i]`, with `fill[i]` for a missing value. */
export interface Scaler {
  kept: Int32Array;
  fill: Float64Array;
  offset: Float64Array;
  factor: Float64Array;
}

/** NaN and infinite values count as missing, and become the column's median. */
export function fitScaler(matrix: Matrix, kept: Int32Array, scaling: Scaling): Scaler {
  const perColumn = (): Float64Array => new Float64Array(kept.length);
  const scaler = { kept, fill: perColumn(), offset: perColumn(), factor: perColumn().fill(1) };
  kept.forEach((column, at) => {
    const known = columnOf(matrix, column).filter(Number.isFinite).sort();
    if (known.length === 0) return;
    scaler.fill[at] = known[known.length >> 1];
    if (scaling === 'none') return;
    const [offset, spread] = scaling === 'min-max' ? [known[0], known[known.length - 1] - known[0]] : moments(known);
    scaler.offset[at] = offset;
    if (known[0] < known[known.length - 1]) scaler.factor[at] = 1 / spread;
  });
  return scaler;
}

function moments(values: Float32Array): [mean: number, deviation: number] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return [mean, Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length)];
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
