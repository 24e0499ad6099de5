/** Numeric features, row after row: the value of `column` in `row` is `values[row * columns + column]`. */
export interface Matrix {
  rows: number;
  columns: number;
  values: Float32Array;
}

/** What a learner reads. Each takes the parts that it needs: a forest `matrix`, a character network `texts`. */
export interface Inputs {
  matrix: Matrix;
  texts?: readonly string[];
  /** Ready-made tokens for networks: by name, a sequence for each row. Tokens start at 1. */
  sequences?: Record<string, readonly ArrayLike<number>[]>;
}

export interface Examples extends Inputs {
  /** 1 for the positive class, 0 for the other. */
  labels: Uint8Array;
  /** 1 for each row when absent. */
  weights?: Float32Array;
}

export function createMatrix(rows: number, columns: number): Matrix {
  return { rows, columns, values: new Float32Array(rows * columns) };
}

export function matrixOf(rows: readonly ArrayLike<number>[]): Matrix {
  const matrix = createMatrix(rows.length, rows[0].length);
  for (const [at, row] of rows.entries()) matrix.values.set(row, at * matrix.columns);
  return matrix;
}

/** 0, 1, ... `count` - 1. */
export function indices(count: number): Int32Array {
  return new Int32Array(count).map((_, index) => index);
}

export function columnOf({ rows, columns, values }: Matrix, column: number): Float32Array {
  const result = new Float32Array(rows);
  for (let row = 0; row < rows; row++) result[row] = values[row * columns + column];
  return result;
}

/** The given rows, in the given order; a row may be given twice. */
export function selectRows(examples: Examples, rows: ArrayLike<number>): Examples {
  const { matrix, texts, sequences, labels, weights } = examples;
  const { columns } = matrix;
  const selected = createMatrix(rows.length, columns);
  for (let at = 0; at < rows.length; at++) {
    selected.values.set(matrix.values.subarray(rows[at] * columns, (rows[at] + 1) * columns), at * columns);
  }
  const from = <Item>(items: ArrayLike<Item>): Item[] => Array.from(rows, (row) => items[row]);
  return {
    matrix: selected,
    labels: Uint8Array.from(from(labels)),
    weights: weights && Float32Array.from(from(weights)),
    texts: texts && from(texts),
    sequences: sequences && Object.fromEntries(Object.entries(sequences).map(([name, all]) => [name, from(all)])),
  };
}

export function countPositives(labels: Uint8Array): number {
  return labels.reduce((sum, label) => sum + label, 0);
}

/** At most `size` of the values, taken at even steps, in ascending order. */
export function sortedSample(values: Float32Array, size: number): Float32Array {
  if (values.length <= size) return values.toSorted();
  return new Float32Array(size).map((_, index) => values[Math.floor((index * values.length) / size)]).sort();
}
