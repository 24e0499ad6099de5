import { selectRows } from '../../learn/data.js';
import { lstm as lstmLearner } from '../../learn/networks/learners.js';
import { stratifiedFolds } from '../../learn/splits.js';
import { gridSearch } from '../../learn/tuning/search.js';
import { cloudBaselines, describeSettings, tuningScale, validationLoss } from './characters.js';
import { contender, readTexts, withValidation } from './contenders.js';
import type { Contender, Recipe } from './recipe.js';
import { PHISHTANK_UNB } from './sources.js';

const GRID = { learningRate: [0.003, 0.01], batchSize: [64, 32], layers: [1, 2], dropout: [0.3, 0.1] };

/** Under the caps only the paper's own model has its 256 units. */
const SMALL = { embedding: 32, units: 32 };

export const lstm: Recipe = {
  source: PHISHTANK_UNB,
  repeat: 'seeds',
  capped: { epochs: 6, runs: 3, trials: 16 },
  full: { epochs: 50, trials: 16 },
  async contenders(setting) {
    const { limits, isFull, seed } = setting;
    const sizes = isFull ? {} : SMALL;
    const size = isFull ? '' : `, ${SMALL.units} units`;
    const network = (model: string, options: Parameters<typeof lstmLearner>[0]): Contender =>
      contender(
        model,
        readTexts,
        withValidation(lstmLearner({ epochs: limits.epochs, learningRate: 0.003, anneal: !isFull, ...options })),
      );

    const scale = tuningScale(setting);
    const folds = stratifiedFolds(scale.examples.labels, isFull ? 5 : 2, seed);
    // Each setting that is searched doubles the trials. Past the budget, a setting keeps its first value.
    const searched = Object.entries(GRID).map(([name, values], index) => [
      name,
      2 ** (index + 1) <= limits.trials ? values : [values[0]],
    ]);
    const { best, trials } = await gridSearch(Object.fromEntries(searched) as typeof GRID, async (settings) => {
      const learner = lstmLearner({ ...sizes, ...scale.sizes, ...settings });
      let sum = 0;
      for (const { train, test } of folds) {
        sum += await validationLoss(
          learner,
          selectRows(scale.examples, train),
          selectRows(scale.examples, test),
          setting,
        );
      }
      return sum / folds.length;
    });
    const choice = `A grid of ${trials.length}, on ${folds.length} folds of ${scale.description}, chose ${describeSettings(best.settings)}.`;

    return [
      { ...network('lstm', {}), claimed: 0.9888, ...(!isFull && { runs: 1, notes: ['Capped to one run.'] }) },
      { ...network(`lstm${size}, grid search`, { ...sizes, ...best.settings }), notes: [choice] },
      network(`bilstm${size}`, { ...sizes, bidirectional: true, learningRate: best.settings.learningRate }),
      ...cloudBaselines(),
    ];
  },
};
