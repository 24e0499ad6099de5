import type { Matrix } from '../data.js';

/**
 * Decision trees as flat arrays with one entry a node. A row goes to the left child, `left[node]`, unless its value in
 * `column[node]` is above `threshold[node]`; the right child is `left[node] + 1`. NaN therefore goes left.
 */
export interface Trees {
  /** Each tree's first node. A tree's nodes lie together, parents before children. */
  roots: Int32Array;
  /** `LEAF` at a leaf. */
  column: Int32Array;
  threshold: Float32Array;
  left: Int32Array;
  /** What the tree would answer if it ended here, so the change along a branch is the share of the column tested. */
  value: Float32Array;
  /** For each column of the matrix, the total gain of the splits on it. */
  gain: Float64Array;
}

export const LEAF = -1;

/** The leaf for the row that starts at `values[offset]`. */
export function leafOf(trees: Trees, root: number, values: Float32Array, offset: number): number {
  const { column, threshold, left } = trees;
  let node = root;
  while (column[node] !== LEAF) node = left[node] + Number(values[offset + column[node]] > threshold[node]);
  return node;
}

/** Rows are taken a block at a time, so that both the block and the current tree stay in the processor's cache. */
const BLOCK_ROWS = 512;

/** Adds every tree's answer for each row to `sums`, and returns it. */
export function addTrees(trees: Trees, { rows, columns, values }: Matrix, sums: Float64Array): Float64Array {
  for (let start = 0; start < rows; start += BLOCK_ROWS) {
    const end = Math.min(start + BLOCK_ROWS, rows);
    for (const root of trees.roots) {
      for (let row = start; row < end; row++) sums[row] += trees.value[leafOf(trees, root, values, row * columns)];
    }
  }
  return sums;
}

export function joinTrees(parts: readonly Trees[], columns: number): Trees {
  const size = parts.reduce((sum, part) => sum + part.column.length, 0);
  const joined = createTrees(size, columns);
  const roots: number[] = [];
  let offset = 0;
  for (const part of parts) {
    for (const root of part.roots) roots.push(offset + root);
    joined.column.set(part.column, offset);
    joined.threshold.set(part.threshold, offset);
    joined.value.set(part.value, offset);
    for (let node = 0; node < part.left.length; node++) {
      if (part.column[node] !== LEAF) joined.left[offset + node] = offset + part.left[node];
    }
    for (let column = 0; column < columns; column++) joined.gain[column] += part.gain[column];
    offset += part.column.length;
  }
  return { ...joined, roots: Int32Array.from(roots) };
}

export function createTrees(nodes: number, columns: number): Trees {
  return {
    roots: Int32Array.of(0),
    column: new Int32Array(nodes).fill(LEAF),
    threshold: new Float32Array(nodes),
    left: new Int32Array(nodes),
    value: new Float32Array(nodes),
    gain: new Float64Array(columns),
  };
}
