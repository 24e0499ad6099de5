import { PhishsieveError } from '../error.js';
import type { Fitted, Predictor } from './learner.js';
import { type LinearModel, linearLogOdds } from './linear.js';
import { sigmoid } from './logit.js';
import type { NetworkModel } from './networks/architecture.js';
import type { PreparedModel } from './prepare.js';
import { applyScaler } from './scaling.js';
import { type BoostingModel, boostedLogOdds, type ForestModel, forestProbabilities } from './trees/predict.js';
import { countVotes, type VotingModel } from './voting.js';

type AnyModel = LinearModel | BoostingModel | ForestModel | VotingModel | PreparedModel | NetworkModel;

/**
 * The predictor for a model of any learner.
 *
 * @example
 * const probabilities = (await predictorOf(await learner(train, { seed: 1 })))(test);
 */
export async function predictorOf(fitted: Fitted): Promise<Predictor> {
  const model = fitted as AnyModel;
  switch (model.type) {
    case 'linear':
      return ({ matrix }) => linearLogOdds(model, matrix).map(sigmoid);
    case 'boosting':
      return ({ matrix }) => boostedLogOdds(model, matrix).map(sigmoid);
    case 'forest':
      return ({ matrix }) => forestProbabilities(model, matrix);
    case 'voting': {
      const members = await Promise.all(model.members.map(predictorOf));
      return (inputs) =>
        countVotes(
          model.vote,
          members.map((predict) => predict(inputs)),
        );
    }
    case 'prepared': {
      const predict = await predictorOf(model.model);
      return (inputs) => predict({ ...inputs, matrix: applyScaler(model.scaler, inputs.matrix) });
    }
    case 'network':
      return (await import('./networks/predict.js')).networkPredictor(model);
    default:
      throw new PhishsieveError('model-type', `This release has no "${fitted.type}" models. Upgrade phishsieve.`);
  }
}
