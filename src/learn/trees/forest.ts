import { type Examples, indices } from '../data.js';
import type { FitContext } from '../learner.js';
import { watchForAbort } from '../pace.js';
import { createRandom, type Random } from '../random.js';
import { binMatrix, MAX_BINS } from './bins.js';
import type { ForestModel } from './predict.js';
import { Sapling } from './sapling.js';
import { giniDerivatives, type Node, noSplit, type Split, scanColumn } from './split.js';
import { joinTrees, type Trees } from './trees.js';

export interface ForestOptions {
  trees: number;
  maxDepth: number;
  minLeafWeight: number;
  /** The share of the columns that each split may choose from. By default, the square root of their number. */
  columnShare: number;
}

/**
 * Breiman's random forest: full trees on bootstrap samples, split by Gini's index.
 *
 * @example
 * const model = await fitForest(train, { trees: 200 }, { seed: 1 });
 */
export async function fitForest(
  train: Examples,
  { trees: count = 100, maxDepth = Infinity, minLeafWeight = 0, columnShare }: Partial<ForestOptions>,
  { seed, signal }: FitContext,
): Promise<ForestModel> {
  const { rows, columns } = train.matrix;
  const random = createRandom(seed);
  const isAborted = watchForAbort(signal);
  const binned = binMatrix(train.matrix);
  const tries = Math.max(1, Math.floor(columnShare ? columnShare * columns : Math.sqrt(columns)));
  const findSplit = randomSplitFinder(columns, tries, random);
  const trees: Trees[] = [];
  do {
    const weights = bootstrap(train, random);
    const drawn = indices(rows).filter((row) => weights[row] > 0);
    const rules = { l2: 0, minLeafWeight, minLeafRows: 0, monotone: undefined };
    const sapling = new Sapling(binned, giniDerivatives(train.labels, weights), drawn, rules);
    // Depth first, so that a node's rows are still in the processor's cache for its children.
    for (const open = [sapling.root]; open.length > 0; ) {
      const node = open.pop() as Node;
      if (node.depth >= maxDepth || isPure(node)) continue;
      const split = findSplit(sapling, node);
      if (split.column >= 0) open.push(...sapling.divide(node, split));
    }
    trees.push(sapling.finish());
  } while (trees.length < count && !(await isAborted()));
  return { type: 'forest', ...joinTrees(trees, columns) };
}

/** Each row's weight, times how often it was drawn. */
function bootstrap({ labels: { length }, weights }: Examples, random: Random): Float64Array {
  const drawn = new Float64Array(length);
  for (let draw = 0; draw < length; draw++) {
    const row = Math.floor(random() * length);
    drawn[row] += weights ? weights[row] : 1;
  }
  return drawn;
}

function isPure({ gradient, hessian }: Node): boolean {
  return Math.min(-gradient, hessian + gradient) < 1e-9;
}

/** Looks at `tries` random columns, and at more only while none of them divides the node. */
function randomSplitFinder(columns: number, tries: number, random: Random): (sapling: Sapling, node: Node) => Split {
  const deck = indices(columns);
  const histogram = new Float64Array(2 * MAX_BINS);
  return (sapling, node) => {
    const best = noSplit();
    for (let dealt = 0; dealt < columns && (dealt < tries || best.column < 0); dealt++) {
      const picked = dealt + Math.floor(random() * (columns - dealt));
      const column = deck[picked];
      deck[picked] = deck[dealt];
      deck[dealt] = column;
      tryColumn(sapling, node, column, histogram, best);
    }
    return best;
  };
}

/** Most nodes are small, so only the range of bins that their rows reach is scanned and then cleared. */
function tryColumn(sapling: Sapling, node: Node, column: number, histogram: Float64Array, best: Split): void {
  const { order, derivatives } = sapling;
  const bins = sapling.binned.bins[column];
  let first = MAX_BINS;
  let last = 0;
  for (let at = node.start, end = node.end; at < end; at++) {
    const row = order[at];
    const bin = bins[row];
    histogram[2 * bin] += derivatives[2 * row];
    histogram[2 * bin + 1] += derivatives[2 * row + 1];
    if (bin < first) first = bin;
    if (bin > last) last = bin;
  }
  if (first < last) scanColumn(histogram, 0, column, first, last, node, sapling.rules, best);
  for (let slot = 2 * first; slot < 2 * last + 2; slot++) histogram[slot] = 0;
}
