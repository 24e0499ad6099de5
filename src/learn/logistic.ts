import type { Examples } from './data.js';
import { minimise } from './lbfgs.js';
import type { FitContext } from './learner.js';
import { type LinearModel, linearLogOdds } from './linear.js';
import { sigmoid } from './logit.js';
import { type Loss, lossOf, stepOf } from './loss.js';
import { watchForAbort } from './pace.js';

export interface LogisticOptions {
  /** The penalty is `l2` / 2 times the squared coefficients, against the summed loss: scikit-learn's 1 / C. */
  l2: number;
  iterations: number;
}

/**
 * Logistic regression. It needs scaled columns without NaN: see `prepared`.
 *
 * @example
 * const model = await fitLogistic(train, { l2: 0.1 }, { seed: 1 });
 */
export async function fitLogistic(
  train: Examples,
  { l2 = 1, iterations = 200 }: Partial<LogisticOptions>,
  { valid, onStep, signal }: FitContext,
): Promise<LinearModel> {
  const { matrix, labels, weights } = train;
  const { rows, columns, values } = matrix;
  const total = weights?.reduce((sum, weight) => sum + weight, 0) ?? rows;
  const modelAt = (point: Float64Array): LinearModel => ({
    type: 'linear',
    coefficients: point.slice(0, columns),
    bias: point[columns],
  });

  const objective = (point: Float64Array): { value: number; gradient: Float64Array } => {
    const model = modelAt(point);
    const logOdds = linearLogOdds(model, matrix);
    const gradient = point.map((value, column) => (column < columns ? (l2 * value) / total : 0));
    for (let row = 0; row < rows; row++) {
      const error = ((weights ? weights[row] : 1) * (sigmoid(logOdds[row]) - labels[row])) / total;
      for (let column = 0; column < columns; column++) gradient[column] += error * values[row * columns + column];
      gradient[columns] += error;
    }
    const penalty = model.coefficients.reduce((sum, value) => sum + (l2 * value ** 2) / 2, 0);
    return { value: lossOf(logOdds, train).loss + penalty / total, gradient };
  };

  const isAborted = watchForAbort(signal);
  const start = new Float64Array(columns + 1);
  let model = modelAt(start);
  let step = 0;
  for (const point of minimise(objective, start)) {
    model = modelAt(point);
    step++;
    const lossOn = (examples: Examples): Loss => lossOf(linearLogOdds(model, examples.matrix), examples);
    onStep?.(stepOf(step, iterations, lossOn(train), valid && lossOn(valid)));
    if (step >= iterations || (await isAborted())) break;
  }
  return model;
}
