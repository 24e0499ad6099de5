import { createRandom } from '../random.js';
import { type Objective, type Search, type Space, Trials } from './space.js';

export interface Budget {
  trials: number;
  seed: number;
}

/**
 * Tries every combination.
 *
 * @example
 * const { best } = await gridSearch({ learningRate: [0.001, 0.01], layers: [1, 2] }, crossValidatedLoss);
 */
export async function gridSearch<Of extends Record<string, readonly unknown[]>>(
  space: Of,
  objective: Objective<Of>,
): Promise<Search<Of>> {
  const trials = new Trials(space, objective);
  const points = Object.values(space).reduce<number[][]>(
    (starts, choices) =>
      starts.flatMap((start) => choices.map((_, index) => [...start, (index + 0.5) / choices.length])),
    [[]],
  );
  for (const point of points) await trials.try(point);
  return trials.result;
}

/**
 * @example
 * await randomSearch({ learningRate: { low: 1e-4, high: 1e-2, log: true } }, validationLoss, { trials: 20, seed: 1 });
 */
export async function randomSearch<Of extends Space>(
  space: Of,
  objective: Objective<Of>,
  budget: Budget,
): Promise<Search<Of>> {
  const trials = new Trials(space, objective);
  const random = createRandom(budget.seed);
  for (let trial = 0; trial < budget.trials; trial++) await trials.try(Object.keys(space).map(random));
  return trials.result;
}
