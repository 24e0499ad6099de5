import { type Examples, indices } from '../data.js';
import type { FitContext } from '../learner.js';
import { logit, sigmoid } from '../logit.js';
import { lossOf, stepOf } from '../loss.js';
import { watchForAbort } from '../pace.js';
import { createRandom, type Random, shuffle } from '../random.js';
import { binMatrix } from './bins.js';
import { grow, type Shape } from './growth.js';
import { Histograms } from './histograms.js';
import type { BoostingModel } from './predict.js';
import { Sapling } from './sapling.js';
import type { SplitRules } from './split.js';
import { addTrees, joinTrees, leafOf, type Trees } from './trees.js';

export interface BoostingOptions extends Shape, SplitRules {
  rounds: number;
  learningRate: number;
  /** The share of rows, and of columns, that each tree sees. */
  rowShare: number;
  columnShare: number;
  /** With `context.valid`: stop after this many rounds without a lower loss there. The best round is kept. */
  patience: number;
}

const COMMON = { rounds: 100, learningRate: 0.1, rowShare: 1, columnShare: 1, patience: 30 };
/** In log-odds. A leaf of rows that are confidently wrong has almost no curvature, and its full step would overshoot for good. */
const MAX_STEP = 10;
const UNLIMITED = Number.MAX_SAFE_INTEGER;

const BOOSTING_DEFAULTS: Record<Shape['growth'], Omit<BoostingOptions, 'growth'>> = {
  'leaf-wise': { ...COMMON, maxDepth: UNLIMITED, maxLeaves: 31, l2: 0, minLeafWeight: 0.001, minLeafRows: 20 },
  'depth-wise': { ...COMMON, maxDepth: 6, maxLeaves: UNLIMITED, l2: 1, minLeafWeight: 1, minLeafRows: 1 },
  symmetric: { ...COMMON, rounds: 300, maxDepth: 6, maxLeaves: UNLIMITED, l2: 3, minLeafWeight: 0.001, minLeafRows: 1 },
};

/**
 * Gradient boosting on the logistic loss. Trees grow leaf-wise unless `options.growth` says otherwise.
 *
 * @example
 * const model = await fitBoosting(train, { growth: 'depth-wise', rounds: 300 }, { seed: 1, valid });
 */
export async function fitBoosting(
  train: Examples,
  options: Partial<BoostingOptions>,
  { seed, valid, onStep, signal }: FitContext,
): Promise<BoostingModel> {
  const { growth = 'leaf-wise' } = options;
  const settings: BoostingOptions = { ...BOOSTING_DEFAULTS[growth], ...options, growth };
  const { l2, minLeafWeight, minLeafRows, monotone, rounds } = settings;
  const { rows, columns } = train.matrix;
  const random = createRandom(seed);
  const isAborted = watchForAbort(signal);
  const binned = binMatrix(train.matrix);
  const histograms = new Histograms(binned);
  const base = logit(positiveShare(train));
  const logOdds = new Float64Array(rows).fill(base);
  const validLogOdds = new Float64Array(valid?.matrix.rows ?? 0).fill(base);
  const derivatives = new Float32Array(2 * rows);
  const order = new Int32Array(rows);
  const trees: Trees[] = [];
  let best = { rounds: 0, loss: Infinity };

  while (trees.length < rounds && trees.length - best.rounds < settings.patience) {
    differentiate(logOdds, train, derivatives);
    const drawn = drawRows(order, settings.rowShare, random);
    const sapling = new Sapling(binned, derivatives, order.subarray(0, drawn), {
      l2,
      minLeafWeight,
      minLeafRows,
      monotone,
    });
    const drawnColumns = shuffle(indices(columns), random).slice(0, Math.ceil(columns * settings.columnShare));
    grow(sapling, histograms, drawnColumns.sort(), settings);
    const tree = sapling.finish(settings.learningRate);
    const limit = MAX_STEP * settings.learningRate;
    tree.value = tree.value.map((step) => Math.min(Math.max(step, -limit), limit));
    trees.push(tree);
    addAnswers(sapling, tree, order.subarray(drawn), train, logOdds);

    const validation = valid && lossOf(addTrees(tree, valid.matrix, validLogOdds), valid);
    if (!validation || validation.loss < best.loss) best = { rounds: trees.length, loss: validation?.loss ?? Infinity };
    onStep?.(stepOf(trees.length, rounds, lossOf(logOdds, train), validation));
    if (await isAborted()) break;
  }
  return { type: 'boosting', base, ...joinTrees(trees.slice(0, best.rounds), columns) };
}

function positiveShare({ labels, weights }: Examples): number {
  let positive = 0;
  let total = 0;
  for (let row = 0; row < labels.length; row++) {
    const weight = weights ? weights[row] : 1;
    positive += weight * labels[row];
    total += weight;
  }
  return positive / total;
}

function differentiate(logOdds: Float64Array, { labels, weights }: Examples, derivatives: Float32Array): void {
  for (let row = 0; row < labels.length; row++) {
    const weight = weights ? weights[row] : 1;
    const probability = sigmoid(logOdds[row]);
    derivatives[2 * row] = weight * (probability - labels[row]);
    derivatives[2 * row + 1] = weight * probability * (1 - probability);
  }
}

/** Fills `order` with the drawn rows, then the rest, and returns how many were drawn. */
function drawRows(order: Int32Array, share: number, random: Random): number {
  let drawn = 0;
  let rest = order.length;
  for (let row = 0; row < order.length; row++) order[share >= 1 || random() < share ? drawn++ : --rest] = row;
  return drawn;
}

/** The rows that the tree grew on are already sorted into its leaves. Only the others walk it. */
function addAnswers(sapling: Sapling, tree: Trees, others: Int32Array, { matrix }: Examples, sums: Float64Array): void {
  const { order } = sapling;
  for (const { id, start, end } of sapling.leaves) {
    for (let at = start; at < end; at++) sums[order[at]] += tree.value[id];
  }
  for (const row of others) sums[row] += tree.value[leafOf(tree, 0, matrix.values, row * matrix.columns)];
}
