import { createRandom } from '../random.js';
import type { Budget } from './search.js';
import { type Objective, type Search, type Space, Trials } from './space.js';

/** The authors' 0.001 would send every candidate to the lower bound. In the unit cube, (U - L)·mu + L is mu itself. */
const MU = 0.499;

export interface DaoaOptions extends Budget {
  /** Candidates at each step. The first step's are random. */
  population?: number;
  /** Makes the middle of the space the first candidate, for refining a solution that is known to be good. */
  fromCentre?: boolean;
}

/**
 * The Dynamic Arithmetic Optimization Algorithm (Khodadadi, Snasel and Mirjalili, 2022). Each candidate is made from
 * the best so far: early on by multiplying and dividing, later by adding and subtracting ever smaller steps. The chance
 * of exploring falls in a line from 1; in the authors' code it never falls.
 *
 * @example
 * await daoa({ dropout: { low: 0, high: 0.5 }, units: [16, 32, 64] }, validationLoss, { trials: 30, seed: 1 });
 */
export async function daoa<Of extends Space>(
  space: Of,
  objective: Objective<Of>,
  { trials: budget, seed, population = Math.ceil(Math.sqrt(budget)), fromCentre = false }: DaoaOptions,
): Promise<Search<Of>> {
  const trials = new Trials(space, objective);
  const random = createRandom(seed);
  const steps = Math.ceil(budget / population);
  for (let trial = 0; trial < budget; trial++) {
    const progress = Math.floor(trial / population) / steps;
    const size = 0.99 * (1 - Math.sqrt(progress));
    const move = (best: number): number => {
      const either = random() < 0.5;
      if (random() < 1 - progress) return either ? (best / (size + Number.EPSILON)) * MU : best * size * MU;
      return either ? best + size * MU : best - size * MU;
    };
    await trials.try(
      progress === 0
        ? Object.keys(space).map(fromCentre && trial === 0 ? () => 0.5 : random)
        : trials.bestPoint.map((best) => Math.min(Math.max(move(best), 0), 1)),
    );
  }
  return trials.result;
}
