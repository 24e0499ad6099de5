import type { Matrix } from '../data.js';
import { addTrees, type Trees } from './trees.js';

/** Trees whose answers add up, with `base`, to log-odds. */
export interface BoostingModel extends Trees {
  type: 'boosting';
  base: number;
}

/** Trees whose answers are shares of positives, to be averaged. */
export interface ForestModel extends Trees {
  type: 'forest';
}

export function forestProbabilities(model: ForestModel, matrix: Matrix): Float64Array {
  return addTrees(model, matrix, new Float64Array(matrix.rows)).map((sum) => sum / model.roots.length);
}

export function boostedLogOdds(model: Trees & { base: number }, matrix: Matrix): Float64Array {
  return addTrees(model, matrix, new Float64Array(matrix.rows).fill(model.base));
}
