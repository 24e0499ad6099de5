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

/** 0, 1, ... `count` - 1. */
export function indices(count: number): Int32Array {
  return new Int32Array(count).map((_, index) => index);
}
