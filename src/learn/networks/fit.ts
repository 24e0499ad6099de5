import { PhishsieveError } from '../../error.js';
import type { Examples } from '../data.js';
import type { FitContext } from '../learner.js';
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
/** How long fitting may keep the event loop from a signal or a timer. */
const PAUSE_EVERY_MS = 200;

/** The weighted means of cross-entropy and accuracy over the rows added. */
class Tally {
  private weight = 0;
  private losses = 0;
  private correct = 0;

  add({ labels, weights }: Examples, row: number, logOdds: number): void {
    const weight = weights?.[row] ?? 1;
    const margin = labels[row] ? logOdds : -logOdds;
    this.weight += weight;
    this.losses += weight * (Math.max(-margin, 0) + Math.log1p(Math.exp(-Math.abs(margin))));
    if (margin > 0) this.correct += weight;
  }

  get loss(): number {
    return this.losses / this.weight;
  }

  get accuracy(): number {
    return this.correct / this.weight;
  }
}

function validate(model: NetworkModel, valid: Examples): Tally {
  const tally = new Tally();
  for (const [row, logOdds] of logOddsInBatches(model, valid).entries()) tally.add(valid, row, logOdds);
  return tally;
}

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
  let pausedAt = performance.now();

  for (let epoch = 1; epoch <= epochs; epoch++) {
    const tally = new Tally();
    const batches = deal(random);
    for (const [index, batch] of batches.entries()) {
      if (performance.now() - pausedAt > PAUSE_EVERY_MS) {
        await new Promise((resume) => setTimeout(resume));
        pausedAt = performance.now();
      }
      if (signal?.aborted) return modelOf(best.vector);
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
      for (let slot = 0; slot < batch.count; slot++) tally.add(train, batch.rows[slot], logOdds[slot]);
    }
    if (!Number.isFinite(tally.loss)) {
      throw new PhishsieveError(
        'training-diverged',
        `The loss is not a number in epoch ${epoch}. Scale the features, fill in missing values or lower the learning rate.`,
      );
    }
    const checked = valid?.labels.length ? validate(modelOf(vector), valid) : undefined;
    if (checked && checked.loss < best.loss) best = { vector: vector.slice(), loss: checked.loss, epoch };
    onStep?.({
      step: epoch,
      steps: epochs,
      loss: tally.loss,
      accuracy: tally.accuracy,
      validLoss: checked?.loss,
      validAccuracy: checked?.accuracy,
    });
    if (checked && epoch - best.epoch >= patience) break;
  }
  return modelOf(best.vector);
}
