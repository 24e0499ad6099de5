import type { Matrix } from '../data.js';
import { addTrees, type Trees } from './trees.js';

/** Trees whose answers add up, with `base`, to log-odds. */
export interface BoostingModel extends Trees {
  type: 'boosting';
  base: number;
}

export function boostedLogOdds(model: Trees & { base: number }, matrix: Matrix): Float64Array {
  return addTrees(model, matrix, new Float64Array(matrix.rows).fill(model.base));
}
