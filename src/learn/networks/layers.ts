/**
 * The layers as jax-js traces them. In jax-js a call consumes its arguments, and `.ref` keeps one for later use.
 * These functions only ever run under `jit`, where values are symbols that own no memory, so a spare `.ref` is free.
 */
import { lax, nn, numpy as np } from '@jax-js/jax';
import { BATCH_NORM_EPSILON, type ConvolutionBranch, type DenseLayer } from './architecture.js';

export type Tensor = np.Array;
export type Layer = (input: Tensor) => Tensor;

/** What the layers of one pass share. */
export interface Scope {
  weight: (name: string) => Tensor;
  /** Only in training: dropout's mask for each layer that has one. */
  masks?: Record<string, Tensor>;
  /** Only in training, which fills it: this batch's value of each running statistic. */
  statistics?: Record<string, Tensor>;
}

/** Up to this many rows, a product with one-hot vectors is faster than a gather, whose gradient is not compiled. */
const ONE_HOT_ROWS = 256;

/** Pads with zeros. A product whose sizes are not multiples of four runs without SIMD, at a tenth of the speed. */
function toFours(matrix: Tensor, axis: number): Tensor {
  const spare = -matrix.shape[axis] & 3;
  return spare === 0 ? matrix : np.concatenate([matrix, np.zeros(matrix.shape.with(axis, spare))], axis);
}

/**
 * Multiplies by one matrix at many positions. jax-js gives each product's gradient transposed: with the matrix
 * transposed here, those are summed as they lie and turned back once.
 */
export function multiplier(matrix: Tensor): Layer {
  const transposed = matrix.transpose();
  return (input) => np.vecdot(np.expandDims(input, 1), transposed.ref);
}

export function lookUp(table: Tensor): Layer {
  const [rows] = table.shape;
  if (rows > ONE_HOT_ROWS) return (tokens) => np.take(table.ref, tokens, 0);
  const padded = toFours(table, 0);
  const [classes] = padded.shape;
  const multiply = multiplier(padded);
  return (tokens) => multiply(nn.oneHot(tokens, classes));
}

export function linear(scope: Scope, name: string, input: Tensor): Tensor {
  return np.matmul(toFours(input, 1), toFours(scope.weight(`${name}.kernel`), 0)).add(scope.weight(`${name}.bias`));
}

export function dropout(scope: Scope, name: string, input: Tensor): Tensor {
  const mask = scope.masks?.[name];
  return mask ? input.mul(mask.ref) : input;
}

function batchNorm(scope: Scope, name: string, input: Tensor): Tensor {
  const statistic = (key: string, values: Tensor): Tensor => {
    if (!scope.statistics) return scope.weight(key);
    const mean = values.mean(0, { keepdims: true });
    scope.statistics[key] = lax.stopGradient(mean.ref);
    return mean;
  };
  const centred = input.ref.sub(statistic(`${name}.mean`, input));
  const variance = statistic(`${name}.variance`, np.square(centred.ref));
  const scale = scope.weight(`${name}.scale`).div(np.sqrt(variance.add(BATCH_NORM_EPSILON)));
  return centred.mul(scale).add(scope.weight(`${name}.shift`));
}

export function dense(scope: Scope, name: string, layers: DenseLayer[], input: Tensor): Tensor {
  return layers.reduce((values, layer, index) => {
    const part = `${name}.${index}`;
    const active = nn.relu(linear(scope, part, values));
    return dropout(scope, part, layer.batchNorm ? batchNorm(scope, part, active) : active);
  }, input);
}

/** `tokens` is [position, row], with room for the last window. Slices and a product are five times faster than `lax.conv`. */
export function convolution(scope: Scope, name: string, branch: ConvolutionBranch, tokens: Tensor): Tensor {
  const rows = tokens.shape[1];
  const length = tokens.shape[0] - branch.width + 1;
  const embedded = lookUp(scope.weight(`${name}.embedding`))(tokens.ref.reshape([-1]));
  const shifted = Array.from({ length: branch.width }, (_, by) =>
    embedded.ref.slice([by * rows, (by + length) * rows]),
  );
  const responses = linear(scope, name, np.concatenate(shifted, 1)).reshape([length, rows, branch.filters]);
  const padding = np.where(tokens.slice([0, length]).greater(0), 0, -1e9).reshape([length, rows, 1]);
  return nn.relu(responses.add(padding).max(0));
}

/** `states` is [position × row, width] and `present` [position, row]. Gives the mean over each row's positions. */
export function selfAttention(scope: Scope, name: string, heads: number, states: Tensor, present: Tensor): Tensor {
  const [length, rows] = present.shape;
  const size = states.shape[1] / heads;
  const project = (part: string): Tensor =>
    linear(scope, `${name}.${part}`, states.ref)
      .reshape([length, rows * heads, size])
      .transpose([1, 0, 2]);
  const mask = present.transpose().reshape([rows, 1, 1, length]);
  const scores = np
    .matmul(project('query'), project('key').transpose([0, 2, 1]))
    .reshape([rows, heads, length, length])
    .mul(size ** -0.5);
  const attention = nn.softmax(scores.add(mask.ref.sub(1).mul(1e9)));
  const count = mask.ref.sum(3, { keepdims: true });
  // The mean is linear, so taking it before the values and the merge spares both a pass over every position.
  const share = mask.div(np.maximum(count.ref, 1)).reshape([rows, 1, length, 1]);
  const pooled = attention
    .mul(share)
    .sum(2)
    .reshape([rows * heads, 1, length]);
  const merged = linear(scope, `${name}.merge`, np.matmul(pooled, project('value')).reshape([rows, heads * size]));
  return merged.mul(np.minimum(count, 1).reshape([rows, 1]));
}
