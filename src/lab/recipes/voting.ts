import { baseline, readFeatures } from './contenders.js';
import type { Recipe } from './recipe.js';
import { URLDATA } from './sources.js';

/** The paper selects features without saying how many. */
const SELECTED = 20;

export const voting: Recipe = {
  source: URLDATA,
  repeat: 'folds',
  capped: { rows: 30_000 },
  full: {},
  contenders() {
    const read = readFeatures('voting');
    const published = { select: SELECTED, oversample: true };
    return [
      { ...baseline('forest', read, published), claimed: 0.998 },
      { ...baseline('adaboost', read, published), claimed: 0.995 },
      baseline('soft-voting', read, published),
      baseline('hard-voting', read, published),
      { ...baseline('forest', read, { select: SELECTED }), model: 'forest, not oversampled' },
      { ...baseline('adaboost', read, { select: SELECTED }), model: 'adaboost, not oversampled' },
    ];
  },
};
