import { indices } from './data.js';
import { sigmoid } from './logit.js';
import { createRandom, shuffle } from './random.js';

/**
 * Rows of hashed terms, each row in the same number of groups. Group `g` of row `r` is `terms` from
 * `starts[r * groups + g]` to the next start. Each of a group's n terms has the value 1 / sqrt(n).
 */
export interface SparseExamples {
  groups: number;
  terms: Int32Array;
  starts: Uint32Array;
  labels: Uint8Array;
  weights: Float32Array;
  /** Each row's fold, from 0 to `FOLDS - 1`. */
  folds: Uint8Array;
}

export interface SparseOptions {
  /** Terms are below this. */
  size: number;
  /** The groups whose terms add up to one prediction. Each set is a model of its own, and all share one table. */
  models: readonly (readonly number[])[];
  epochs: number;
  learningRate: number;
  /** The chance that an update leaves a term out, so that no single term is relied on. */
  dropout: number;
  seed: number;
}

export const FOLDS = 4;

// A term's weights for all folds lie side by side, so that five models cost one cache miss.
const STRIDE = 8;
const ALL = FOLDS;
const SQUARES = FOLDS + 1;
const FIRST_SQUARES = 0.02;

/**
 * Logistic regression by AdaGrad. Returns `FOLDS + 1` weight tables: table `k` never saw fold `k`, and the last saw all.
 * There is no intercept: give every row a constant term if you need one.
 */
export function fitSparseLinear(examples: SparseExamples, options: SparseOptions): Float32Array[] {
  const state = new Float32Array(options.size * STRIDE);
  const random = createRandom(options.seed);
  const order = indices(examples.labels.length);
  const step = createStep(examples, state, options.dropout, options.seed);
  for (let epoch = 0; epoch < options.epochs; epoch++) {
    shuffle(order, random);
    for (let at = 0; at < order.length; at++) {
      const progress = (epoch + at / order.length) / options.epochs;
      for (const groups of options.models)
        step(order[at], groups, options.learningRate * Math.min(1, 2.1 - 2 * progress));
    }
  }
  return Array.from({ length: FOLDS + 1 }, (_, model) => {
    const table = new Float32Array(options.size);
    for (let term = 0; term < table.length; term++) table[term] = state[term * STRIDE + model];
    return table;
  });
}

function createStep(
  { groups: groupCount, terms, starts, labels, weights, folds }: SparseExamples,
  state: Float32Array,
  dropout: number,
  seed: number,
): (row: number, groups: readonly number[], rate: number) => void {
  const slots = new Int32Array(4096);
  const values = new Float32Array(slots.length);
  const dropBelow = Math.round(dropout * 256);
  const noise = Int32Array.of(seed);

  return (row, groups, rate) => {
    let count = 0;
    let bits = noise[0];
    for (const group of groups) {
      const start = starts[row * groupCount + group];
      const end = Math.min(starts[row * groupCount + group + 1], start + slots.length - count);
      const value = 1 / Math.sqrt(end - start) / (1 - dropout);
      for (let at = start; at < end; at++) {
        bits = (Math.imul(bits, 1664525) + 1013904223) | 0;
        slots[count] = terms[at] * STRIDE;
        values[count] = value;
        count += Number(bits >>> 24 >= dropBelow);
      }
    }
    noise[0] = bits;
    if (count === 0) return;

    let sum0 = 0;
    let sum1 = 0;
    let sum2 = 0;
    let sum3 = 0;
    let sumAll = 0;
    for (let at = 0; at < count; at++) {
      const slot = slots[at];
      const value = values[at];
      sum0 += state[slot] * value;
      sum1 += state[slot + 1] * value;
      sum2 += state[slot + 2] * value;
      sum3 += state[slot + 3] * value;
      sumAll += state[slot + ALL] * value;
    }
    const label = labels[row];
    const weight = weights[row];
    const fold = folds[row];
    const error0 = fold === 0 ? 0 : weight * (sigmoid(sum0) - label);
    const error1 = fold === 1 ? 0 : weight * (sigmoid(sum1) - label);
    const error2 = fold === 2 ? 0 : weight * (sigmoid(sum2) - label);
    const error3 = fold === 3 ? 0 : weight * (sigmoid(sum3) - label);
    const errorAll = weight * (sigmoid(sumAll) - label);
    // The models share their step sizes, which only say how often a term was met.
    const square = errorAll * errorAll;
    for (let at = 0; at < count; at++) {
      const slot = slots[at];
      const value = values[at];
      const squares = state[slot + SQUARES] + square * value * value;
      state[slot + SQUARES] = squares;
      const stride = (rate * value) / Math.sqrt(squares + FIRST_SQUARES);
      state[slot] -= stride * error0;
      state[slot + 1] -= stride * error1;
      state[slot + 2] -= stride * error2;
      state[slot + 3] -= stride * error3;
      state[slot + ALL] -= stride * errorAll;
    }
  };
}
