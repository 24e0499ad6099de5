import { mlp, URL_LAYERS } from '../../learn/networks/learners.js';
import { prepared } from '../../learn/prepare.js';
import { createList, matchLists } from '../../lists/list.js';
import { linkOrNull } from '../../url/link.js';
import type { Dataset } from '../dataset.js';
import { baseline, contender, readFeatures, withValidation } from './contenders.js';
import type { Contender, Recipe, Scorer } from './recipe.js';
import { PHIUSIIL } from './sources.js';

/** Stage one: a block list of the training part's phishing URLs. */
function behindBlockList(train: Dataset, classify: Scorer): Scorer {
  const entries = train.keys.filter((_, row) => train.labels[row]);
  const lists = [createList({ name: 'training', action: 'block', origin: 'feed' }, entries, { onInvalid: () => {} })];
  return (data) =>
    classify(data).map((score, row) => {
      const link = linkOrNull(data.keys[row]);
      return link && matchLists(lists, link) ? 1 : score;
    });
}

export const urlMlp: Recipe = {
  source: PHIUSIIL,
  repeat: 'folds',
  capped: { epochs: 6 },
  full: { epochs: 50 },
  contenders({ limits }) {
    const read = readFeatures('url-mlp');
    const learner = mlp({ layers: URL_LAYERS, epochs: limits.epochs, batchSize: 128 });
    const network = contender('mlp', read, withValidation(prepared(learner, { scale: 'standard' })));
    const twoStages: Contender = {
      model: 'block list + mlp',
      claimed: 0.9924,
      fit: async (train, context) => behindBlockList(train, await network.fit(train, context)),
    };
    const rivals = ['forest', 'logistic', 'depth-wise-boosting', 'boosting', 'symmetric-boosting'] as const;
    return [twoStages, network, ...rivals.map((name) => baseline(name, read))];
  },
};
