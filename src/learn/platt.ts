import { countPositives } from './data.js';
import { fitLogistic } from './logistic.js';

/** A line through the log-odds. */
export interface Calibration {
  slope: number;
  intercept: number;
}

/** Platt's scaling, with both classes weighing the same. */
export async function fitPlatt(logOdds: ArrayLike<number>, labels: Uint8Array): Promise<Calibration> {
  const rows = labels.length;
  const positives = countPositives(labels);
  const weights = Float32Array.from(labels, (label) => rows / 2 / (label ? positives : rows - positives));
  const matrix = { rows, columns: 1, values: Float32Array.from(logOdds) };
  const { coefficients, bias } = await fitLogistic({ matrix, labels, weights }, {}, { seed: 0 });
  // A negative slope would turn the ranking round.
  return { slope: Math.max(coefficients[0], 0.01), intercept: bias };
}
