import { type Examples, indices } from '../data.js';
import type { FitContext } from '../learner.js';
import { logit } from '../logit.js';
import { lossOf, stepOf } from '../loss.js';
import { watchForAbort } from '../pace.js';
import { binMatrix } from './bins.js';
import { grow } from './growth.js';
import { Histograms } from './histograms.js';
import type { BoostingModel } from './predict.js';
import { Sapling } from './sapling.js';
import { giniDerivatives } from './split.js';
import { addTrees, joinTrees, type Trees } from './trees.js';

export interface AdaBoostOptions {
  rounds: number;
  learningRate: number;
  /** 1 gives stumps. */
  maxDepth: number;
}

/**
 * Discrete AdaBoost. Each tree votes for or against with the log-odds of its weighted accuracy, and the votes' sum
 * estimates the log-odds of the class, so the model is that of gradient boosting.
 *
 * @example
 * const model = await fitAdaBoost(train, { rounds: 50 }, { seed: 1 });
 */
export async function fitAdaBoost(
  train: Examples,
  { rounds = 100, learningRate = 1, maxDepth = 1 }: Partial<AdaBoostOptions>,
  { valid, onStep, signal }: FitContext,
): Promise<BoostingModel> {
  const { matrix, labels } = train;
  const isAborted = watchForAbort(signal);
  const binned = binMatrix(matrix);
  const histograms = new Histograms(binned);
  const logOdds = new Float64Array(matrix.rows);
  const validLogOdds = new Float64Array(valid?.matrix.rows ?? 0);
  const trees: Trees[] = [];
  while (trees.length < rounds) {
    const derivatives = giniDerivatives(labels, exponentialWeights(logOdds, train));
    const rules = { l2: 0, minLeafWeight: 0, minLeafRows: 0, monotone: undefined };
    const sapling = new Sapling(binned, derivatives, indices(matrix.rows), rules);
    grow(sapling, histograms, indices(matrix.columns), { growth: 'depth-wise', maxDepth, maxLeaves: Infinity });
    const wrong = sapling.leaves.reduce((sum, leaf) => sum + Math.min(-leaf.gradient, leaf.hessian + leaf.gradient), 0);
    const error = wrong / sapling.root.hessian;
    const say = learningRate * logit(1 - error);
    const tree = sapling.finish();
    tree.value = tree.value.map((share) => (share > 0.5 ? say : -say));
    trees.push(tree);
    addTrees(tree, matrix, logOdds);
    if (valid) addTrees(tree, valid.matrix, validLogOdds);
    onStep?.(stepOf(trees.length, rounds, lossOf(logOdds, train), valid && lossOf(validLogOdds, valid)));
    if (error < 1e-9 || (await isAborted())) break;
  }
  return { type: 'boosting', base: 0, ...joinTrees(trees, matrix.columns) };
}

/** Scaled so that the worst row has its own weight, which keeps the others from all underflowing. */
function exponentialWeights(logOdds: Float64Array, { labels, weights }: Examples): Float64Array {
  const exponents = logOdds.map((value, row) => (labels[row] ? -value : value) / 2);
  const worst = exponents.reduce((highest, exponent) => Math.max(highest, exponent));
  return exponents.map((exponent, row) => (weights ? weights[row] : 1) * Math.exp(exponent - worst));
}
