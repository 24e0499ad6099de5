import { attentionGru as gruLearner } from '../../learn/networks/learners.js';
import { daoa } from '../../learn/tuning/daoa.js';
import { searchOutputLayer } from '../../learn/tuning/output-layer.js';
import { randomSearch } from '../../learn/tuning/search.js';
import type { Settings } from '../../learn/tuning/space.js';
import { cloudBaselines, describeSettings, tuningScale, validationLoss } from './characters.js';
import { examplesOf, holdOut, networkScorer, readTexts } from './contenders.js';
import type { Contender, Recipe } from './recipe.js';
import { PHISHTANK_UNB } from './sources.js';

const SPACE = {
  learningRate: { low: 0.001, high: 0.02, log: true },
  dropout: { low: 0.05, high: 0.5 },
  units: [16, 32],
  heads: [2, 4],
};

const TUNING_VALIDATION_SHARE = 0.3;
/** A trial of the output layer takes microseconds, not a fit. */
const OUTPUT_TRIALS = 1000;

const losses = (ours: number, random: number): string =>
  `${ours.toFixed(4)} with DAOA, ${random.toFixed(4)} with random search`;

export const attentionGru: Recipe = {
  source: PHISHTANK_UNB,
  repeat: 'seeds',
  capped: { epochs: 5, runs: 3, trials: 9 },
  full: { epochs: 50, trials: 36 },
  async contenders(setting) {
    const { limits, isFull } = setting;
    const scale = tuningScale(setting);
    const parts = holdOut(scale.examples, setting.seed, TUNING_VALIDATION_SHARE);
    const objective = (settings: Settings<typeof SPACE>): Promise<number> =>
      validationLoss(gruLearner({ ...scale.sizes, ...settings }), ...parts, setting);
    const { best } = await daoa(SPACE, objective, { trials: limits.trials, seed: setting.seed });
    // With the same seed, it would open with the very candidates that DAOA opens with.
    const rival = await randomSearch(SPACE, objective, { trials: limits.trials, seed: setting.seed + 1 });
    const notes = [
      `DAOA chose ${describeSettings(best.settings)} in ${limits.trials} trials on ${scale.description}.`,
      `Lowest validation loss of those trials: ${losses(best.loss, rival.best.loss)}.`,
    ];

    const tuned: Contender = {
      model: 'attention-gru',
      claimed: 0.9885,
      notes,
      async fit(data, context) {
        const [train, valid] = holdOut(examplesOf(readTexts, data), context.seed);
        const learner = gruLearner({ epochs: limits.epochs, anneal: !isFull, ...best.settings });
        const trained = await learner(train, { ...context, valid });
        const search = searchOutputLayer(trained, valid);
        const budget = { trials: OUTPUT_TRIALS, seed: context.seed };
        const refined = await daoa(search.space, search.objective, { ...budget, fromCentre: true });
        const random = await randomSearch(search.space, search.objective, budget);
        notes.push(
          `Output layer, seed ${context.seed}: validation loss ${refined.trials[0].loss.toFixed(4)} as trained, ${losses(refined.best.loss, random.best.loss)}.`,
        );
        return networkScorer(search.modelWith(refined.best.settings), readTexts);
      },
    };
    return [tuned, ...cloudBaselines()];
  },
};
