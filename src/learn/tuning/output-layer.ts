import type { Examples } from '../data.js';
import { lossOf } from '../loss.js';
import type { NetworkModel } from '../networks/architecture.js';
import { lastHiddenLayer } from '../networks/predict.js';

/** How far a weight may move from where training left it. */
const REACH = 0.1;

type Weights = Record<string, number>;

export interface OutputLayerSearch {
  /** A range around each trained weight, and last around the bias. */
  space: Record<string, { low: number; high: number }>;
  objective(weights: Weights): number;
  modelWith(weights: Weights): NetworkModel;
}

/**
 * A trained network's output layer as something to search, for the lowest loss on `examples`.
 *
 * @example
 * const { space, objective, modelWith } = searchOutputLayer(model, valid);
 * const refined = modelWith((await daoa(space, objective, { trials: 1000, seed: 1, fromCentre: true })).best.settings);
 */
export function searchOutputLayer(model: NetworkModel, examples: Examples): OutputLayerSearch {
  const read = lastHiddenLayer(model);
  const hidden = Array.from(examples.labels, (_, row) => read(examples, row));
  const trained = [...model.weights['output.kernel'], ...model.weights['output.bias']];
  return {
    space: Object.fromEntries(trained.map((weight, at) => [at, { low: weight - REACH, high: weight + REACH }])),
    objective(weights) {
      const logOdds = Float64Array.from(hidden, (units) =>
        units.reduce((sum, unit, at) => sum + unit * weights[at], weights[units.length]),
      );
      return lossOf(logOdds, examples).loss;
    },
    modelWith(weights) {
      const values = Float32Array.from(Object.values(weights));
      return {
        ...model,
        weights: { ...model.weights, 'output.kernel': values.slice(0, -1), 'output.bias': values.slice(-1) },
      };
    },
  };
}
