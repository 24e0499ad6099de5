import { PhishsieveError } from '../../error.js';
import type { Examples } from '../data.js';
import type { FitContext } from '../learner.js';
import { asValidation, lossOf } from '../loss.js';
import { watchForAbort } from '../pace.js';
import { createRandom } from '../random.js';
import { createAdam } from './adam.js';
import { type Architecture, type NetworkModel, parametersOf } from './architecture.js';
import { planBatches } from './batches.js';
import { graphOf, logOddsInBatches } from './graph.js';
import { startingValues, vectorOf, viewsOf } from './weights.js';

export interface Training {
  epochs: number;
  batchSize: number;
  learningRate: number;
  /** Stop after this many epochs without a lower validation loss. By default, never. */
  patience?: number;
  weightDecay?: number;
  /** Lowers the learning rate to zero along half a cosine, which suits a short, fixed number of epochs. */
  anneal?: boolean;
}

const STATISTICS_MOMENTUM = 0.1;

/**
 * The one training loop. Gives the weights of the epoch with the lowest validation loss or, without validation
 * rows, the latest.
 *
 * @example
 * const architecture = { branches: [{ kind: 'features', columns: 16, layers: [{ units: 32 }] }], head: [] };
 * const model = await fitNetwork(architecture, { epochs: 20, batchSize: 64, learningRate: 0.001 }, train, { seed: 1, valid });
 */
export async function fitNetwork(
  architecture: Architecture,
  { epochs, batchSize, learningRate, patience = epochs, weightDecay = 0, anneal = false }: Training,
  train: Examples,
  { seed, valid, onStep, signal }: FitContext,
): Promise<NetworkModel> {
  const random = createRandom(seed);
  const parameters = parametersOf(architecture);
  const vector = vectorOf(parameters, (parameter) => startingValues(parameter, random));
  const weights = viewsOf(parameters, vector);
  const modelOf = (values: Float32Array): NetworkModel => ({
    type: 'network',
    architecture,
    weights: viewsOf(parameters, values),
  });
  const graph = graphOf(architecture);
  const adam = createAdam(weights, weightDecay);
  const deal = planBatches(architecture, train, batchSize);
  const meanWeight = train.weights ? train.weights.reduce((sum, weight) => sum + weight, 0) / train.weights.length : 1;
  let best = { vector, loss: Number.POSITIVE_INFINITY, epoch: 0 };
  const isAborted = watchForAbort(signal);
  const seen = new Float64Array(train.labels.length);

  for (let epoch = 1; epoch <= epochs; epoch++) {
    const batches = deal(random);
    for (const [index, batch] of batches.entries()) {
      if (await isAborted()) return modelOf(best.vector);
      const labels = Float32Array.from(batch.rows, (row) => train.labels[row]);
      const shares = Float32Array.from(batch.rows, (row, slot) =>
        slot < batch.count ? (train.weights?.[row] ?? 1) / (meanWeight * batchSize) : 0,
      );
      const { logOdds, gradients, statistics } = graph.differentiate(vector, train, batch, labels, shares, random);
      const done = (epoch - 1 + index / batches.length) / epochs;
      adam(gradients, anneal ? (learningRate * (1 + Math.cos(Math.PI * done))) / 2 : learningRate);
      for (const [name, values] of Object.entries(statistics)) {
        const running = weights[name];
        for (let at = 0; at < values.length; at++) running[at] += STATISTICS_MOMENTUM * (values[at] - running[at]);
      }
      for (let slot = 0; slot < batch.count; slot++) seen[batch.rows[slot]] = logOdds[slot];
    }
    const fitted = lossOf(seen, train);
    if (!Number.isFinite(fitted.loss)) {
      throw new PhishsieveError(
        'training-diverged',
        `The loss is not a number in epoch ${epoch}. Scale the features, fill in missing values or lower the learning rate.`,
      );
    }
    const checked = valid?.labels.length ? lossOf(logOddsInBatches(modelOf(vector), valid), valid) : undefined;
    if (checked && checked.loss < best.loss) best = { vector: vector.slice(), loss: checked.loss, epoch };
    onStep?.({ step: epoch, steps: epochs, ...fitted, ...(checked && asValidation(checked)) });
    if (checked && epoch - best.epoch >= patience) break;
  }
  return modelOf(best.vector);
}
