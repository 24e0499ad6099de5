import type { Examples } from './data.js';
import type { Step } from './learner.js';

type Labelled = Pick<Examples, 'labels' | 'weights'>;

export interface Loss {
  loss: number;
  accuracy: number;
}

/** Weighted mean cross-entropy and accuracy of `logOdds`. */
export function lossOf(logOdds: Float64Array, { labels, weights }: Labelled): Loss {
  let loss = 0;
  let right = 0;
  let total = 0;
  for (let row = 0; row < labels.length; row++) {
    const weight = weights ? weights[row] : 1;
    const margin = labels[row] ? logOdds[row] : -logOdds[row];
    loss += weight * (Math.max(-margin, 0) + Math.log1p(Math.exp(-Math.abs(margin))));
    if (margin > 0) right += weight;
    total += weight;
  }
  return { loss: loss / total, accuracy: right / total };
}

export function asValidation({ loss, accuracy }: Loss): Pick<Step, 'validLoss' | 'validAccuracy'> {
  return { validLoss: loss, validAccuracy: accuracy };
}

export function stepOf(step: number, steps: number, train: Loss, valid: Loss | undefined): Step {
  return { step, steps, ...train, ...(valid && asValidation(valid)) };
}
