import { countPositives, type Examples, indices, selectRows } from './data.js';
import type { FitContext, Fitted, Learner } from './learner.js';
import { createRandom, pick } from './random.js';
import { applyScaler, fitScaler, type Scaler, type Scaling } from './scaling.js';
import { fitForest } from './trees/forest.js';

export interface Preparation {
  scale?: Scaling;
  /** Repeat random rows of the smaller class until the classes are equal. */
  oversample?: boolean;
  /** Keep only this many columns: those that a small forest gains most from. */
  select?: number;
}

export interface PreparedModel {
  type: 'prepared';
  scaler: Scaler;
  model: Fitted;
}

const SELECTING_TREES = 30;

/**
 * Wraps a learner so that it fills in missing values, and prepares its rows as asked. All of it is fitted on the rows
 * that the learner is given, so nothing leaks from a test part or from another fold.
 *
 * @example
 * const model = await prepared(mlp(), { scale: 'min-max', select: 20 })(train, { seed: 1 });
 */
export function prepared(
  learner: Learner,
  { scale = 'none', oversample, select }: Preparation = {},
): Learner<PreparedModel> {
  return async (train, context) => {
    const { columns } = train.matrix;
    const kept = select && select < columns ? await bestColumns(train, select, context) : indices(columns);
    const scaler = fitScaler(train.matrix, kept, scale);
    const scaled = (examples: Examples): Examples => ({ ...examples, matrix: applyScaler(scaler, examples.matrix) });
    const rows = oversample ? selectRows(train, balancedRows(train.labels, context.seed)) : train;
    const model = await learner(scaled(rows), { ...context, valid: context.valid && scaled(context.valid) });
    return { type: 'prepared', scaler, model };
  };
}

async function bestColumns(train: Examples, count: number, { seed, signal }: FitContext): Promise<Int32Array> {
  const { gain } = await fitForest(train, { trees: SELECTING_TREES }, { seed, signal });
  return indices(gain.length)
    .sort((a, b) => gain[b] - gain[a])
    .slice(0, count)
    .sort();
}

function balancedRows(labels: Uint8Array, seed: number): number[] {
  const random = createRandom(seed);
  const rarer = Number(countPositives(labels) < labels.length / 2);
  const all = indices(labels.length);
  const rare = all.filter((row) => labels[row] === rarer);
  const missing = rare.length > 0 ? labels.length - 2 * rare.length : 0;
  return [...all, ...Array.from({ length: missing }, () => pick(rare, random))];
}
