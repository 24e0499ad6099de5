const MOMENTUM = 0.9;
const SMOOTHING = 0.999;
const EPSILON = 1e-8;
/** A recurrent network's gradient now and then explodes, so one longer than this is shortened to it. */
const MAX_NORM = 5;

type Arrays = Record<string, Float32Array>;

/** Adam (Kingma and Ba, 2015) with decoupled weight decay. Each call of the result moves `weights` one step, in place. */
export function createAdam(weights: Arrays, weightDecay: number): (gradients: Arrays, learningRate: number) => void {
  const zeros = (): Arrays =>
    Object.fromEntries(Object.entries(weights).map(([name, { length }]) => [name, new Float32Array(length)]));
  const means = zeros();
  const squares = zeros();
  let steps = 0;
  return (gradients, learningRate) => {
    steps++;
    let squaredNorm = 0;
    for (const gradient of Object.values(gradients)) squaredNorm += sumOfSquares(gradient);
    const clip = Math.min(1, MAX_NORM / Math.sqrt(squaredNorm));
    const rate = (learningRate * Math.sqrt(1 - SMOOTHING ** steps)) / (1 - MOMENTUM ** steps);
    for (const [name, gradient] of Object.entries(gradients)) {
      move(weights[name], gradient, means[name], squares[name], clip, rate, 1 - learningRate * weightDecay);
    }
  };
}

function sumOfSquares(values: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at] * values[at];
  return sum;
}

function move(
  weights: Float32Array,
  gradient: Float32Array,
  means: Float32Array,
  squares: Float32Array,
  clip: number,
  rate: number,
  decay: number,
): void {
  for (let at = 0; at < weights.length; at++) {
    const slope = gradient[at] * clip;
    const mean = MOMENTUM * means[at] + (1 - MOMENTUM) * slope;
    const square = SMOOTHING * squares[at] + (1 - SMOOTHING) * slope * slope;
    means[at] = mean;
    squares[at] = square;
    weights[at] = weights[at] * decay - (rate * mean) / (Math.sqrt(square) + EPSILON);
  }
}
