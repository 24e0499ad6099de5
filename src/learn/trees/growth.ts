import type { Histograms } from './histograms.js';
import type { Sapling } from './sapling.js';
import { type Node, noSplit, type Split, scanColumn } from './split.js';

export interface Shape {
  /**
   * `depth-wise` splits level by level; `leaf-wise` always splits the leaf that gains most; `symmetric` asks one
   * question for a whole level, of each node that gains by it.
   */
  growth: 'depth-wise' | 'leaf-wise' | 'symmetric';
  maxDepth: number;
  /** Symmetric trees are limited by depth alone. */
  maxLeaves: number;
}

interface Bud {
  node: Node;
  histogram: Float64Array;
}

export function grow(sapling: Sapling, histograms: Histograms, columns: Int32Array, shape: Shape): void {
  const root = { node: sapling.root, histogram: histograms.of(sapling, sapling.root) };
  const growBy = shape.growth === 'symmetric' ? growByLevel : growByLeaf;
  for (const { histogram } of growBy(sapling, histograms, root, columns, shape)) histograms.release(histogram);
}

/** Returns the buds that still hold a histogram. */
function growByLeaf(sapling: Sapling, histograms: Histograms, root: Bud, columns: Int32Array, shape: Shape): Bud[] {
  const open: (Bud & { split: Split })[] = [];
  const consider = ({ node, histogram }: Bud): void => {
    const split = bestSplit(sapling, histograms, { node, histogram }, columns);
    if (split.column >= 0) open.push({ node, histogram, split });
    else histograms.release(histogram);
  };
  consider(root);
  for (let leaves = 2; leaves <= shape.maxLeaves && open.length > 0; leaves++) {
    let next = 0;
    if (shape.growth === 'leaf-wise') {
      for (let at = 1; at < open.length; at++) if (open[at].split.gain > open[next].split.gain) next = at;
    }
    const [bud] = open.splice(next, 1);
    const isLast = leaves === shape.maxLeaves || bud.node.depth + 1 >= shape.maxDepth;
    divide(sapling, histograms, bud, bud.split, isLast).forEach(consider);
  }
  return open;
}

function growByLevel(sapling: Sapling, histograms: Histograms, root: Bud, columns: Int32Array, shape: Shape): Bud[] {
  const { offsets } = histograms;
  const gains = new Float64Array(root.histogram.length / 2);
  let level = [root];
  for (let depth = 1; depth <= shape.maxDepth; depth++) {
    gains.fill(0);
    for (const bud of level) bestSplit(sapling, histograms, bud, columns, gains);
    const best = gains.reduce((best, gain, at) => (gain > gains[best] ? at : best), 0);
    if (!(gains[best] > 0)) break;
    const column = offsets.findLastIndex((offset) => offset <= best);
    level = level.flatMap((bud) => {
      const split = splitAt(sapling, bud, offsets[column], column, best - offsets[column]);
      return split.column < 0 ? [bud] : divide(sapling, histograms, bud, split, depth === shape.maxDepth);
    });
  }
  return level;
}

function bestSplit(
  sapling: Sapling,
  { offsets }: Histograms,
  bud: Bud,
  columns: Int32Array,
  gains?: Float64Array,
): Split {
  const best = noSplit();
  if (bud.node.end - bud.node.start < 2 * sapling.rules.minLeafRows) return best;
  for (let at = 0; at < columns.length; at++) {
    const column = columns[at];
    const lastBin = offsets[column + 1] - offsets[column] - 1;
    scanColumn(bud.histogram, offsets[column], column, 0, lastBin, bud.node, sapling.rules, best, gains);
  }
  return best;
}

/** Judges one given split, as the only one of a column whose left bins are merged. */
function splitAt(sapling: Sapling, { node, histogram }: Bud, offset: number, column: number, bin: number): Split {
  const merged = new Float64Array(2);
  for (let slot = 2 * offset; slot < 2 * (offset + bin + 1); slot++) merged[slot & 1] += histogram[slot];
  const split = noSplit();
  scanColumn(merged, -bin, column, bin, bin + 1, node, sapling.rules, split);
  return split;
}

function divide(sapling: Sapling, histograms: Histograms, bud: Bud, split: Split, isLast: boolean): Bud[] {
  const children = sapling.divide(bud.node, split);
  if (isLast) {
    histograms.release(bud.histogram);
    return [];
  }
  return histograms
    .ofChildren(sapling, bud.histogram, children)
    .map((histogram, side) => ({ node: children[side], histogram }));
}
