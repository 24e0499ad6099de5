/** Prediction on plain typed arrays, a row at a time: nothing to load or compile, so it also runs where WebAssembly may not. */
import type { Inputs } from '../data.js';
import type { Predictor } from '../learner.js';
import { sigmoid } from '../logit.js';
import {
  BATCH_NORM_EPSILON,
  type Branch,
  type ConvolutionBranch,
  type DenseLayer,
  directionsOf,
  type NetworkModel,
  type RecurrentBranch,
  vocabularyOf,
  widthOf,
} from './architecture.js';
import { tokensOf } from './tokens.js';

type Weights = NetworkModel['weights'];
type Layer = (input: Float32Array) => Float32Array;
type SequenceLayer = (tokens: ArrayLike<number>) => Float32Array;

/** Adds `input` times `kernel` to `output`, four inputs a pass to spare loads and stores. */
function addProduct(output: Float32Array, input: Float32Array, kernel: Float32Array): Float32Array {
  const width = output.length;
  let row = 0;
  for (; row + 4 <= input.length; row += 4) {
    const a = input[row];
    const b = input[row + 1];
    const c = input[row + 2];
    const d = input[row + 3];
    for (let unit = 0, at = row * width; unit < width; unit++, at++) {
      output[unit] += a * kernel[at] + b * kernel[at + width] + c * kernel[at + 2 * width] + d * kernel[at + 3 * width];
    }
  }
  for (; row < input.length; row++) {
    for (let unit = 0; unit < width; unit++) output[unit] += input[row] * kernel[row * width + unit];
  }
  return output;
}

function join(parts: Float32Array[]): Float32Array {
  if (parts.length === 1) return parts[0];
  const joined = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

const tanh = (value: number): number => 2 * sigmoid(2 * value) - 1;

function linear(weights: Weights, name: string): Layer {
  const kernel = weights[`${name}.kernel`];
  const bias = weights[`${name}.bias`];
  return (input) => addProduct(bias.slice(), input, kernel);
}

function dense(weights: Weights, name: string, layers: DenseLayer[]): Layer {
  const steps = layers.map(({ units, batchNorm }, index): Layer => {
    const project = linear(weights, `${name}.${index}`);
    const [scale, shift, mean, variance] = ['scale', 'shift', 'mean', 'variance'].map(
      (part) => weights[`${name}.${index}.${part}`],
    );
    const factor = batchNorm && scale.map((value, unit) => value / Math.sqrt(variance[unit] + BATCH_NORM_EPSILON));
    return (input) => {
      const output = project(input);
      for (let unit = 0; unit < units; unit++) {
        const active = Math.max(output[unit], 0);
        output[unit] = factor ? (active - mean[unit]) * factor[unit] + shift[unit] : active;
      }
      return output;
    };
  });
  return (input) => steps.reduce((values, step) => step(values), input);
}

function convolution(weights: Weights, name: string, { embedding, width, filters }: ConvolutionBranch): SequenceLayer {
  const [table, kernel, bias] = ['embedding', 'kernel', 'bias'].map((part) => weights[`${name}.${part}`]);
  const response = new Float32Array(filters);
  return (tokens) => {
    const embedded = new Float32Array((tokens.length + width - 1) * embedding);
    for (let at = 0; at < tokens.length + width - 1; at++) {
      const start = (at < tokens.length ? tokens[at] : 0) * embedding;
      for (let unit = 0; unit < embedding; unit++) embedded[at * embedding + unit] = table[start + unit];
    }
    const strongest = new Float32Array(filters);
    for (let at = 0; at < tokens.length; at++) {
      response.set(bias);
      addProduct(response, embedded.subarray(at * embedding, (at + width) * embedding), kernel);
      for (let filter = 0; filter < filters; filter++)
        strongest[filter] = Math.max(strongest[filter], response[filter]);
    }
    return strongest;
  };
}

/** One direction of one layer: from the input's share of the gates at each position, the state there. */
function runCell({ cell, units }: RecurrentBranch, kernel: Float32Array, inputs: Float32Array[]): Float32Array[] {
  const states = new Float32Array((inputs.length + 1) * units);
  const memory = new Float32Array(units);
  const gates = new Float32Array(kernel.length / units);
  return inputs.map((input, at) => {
    const previous = states.subarray(at * units, (at + 1) * units);
    const hidden = states.subarray((at + 1) * units, (at + 2) * units);
    addProduct(gates.fill(0), previous, kernel);
    for (let unit = 0; unit < units; unit++) {
      const first = sigmoid(input[unit] + gates[unit]);
      const second = sigmoid(input[units + unit] + gates[units + unit]);
      const third = 2 * units + unit;
      if (cell === 'gru') {
        hidden[unit] = previous[unit] + first * (tanh(input[third] + second * gates[third]) - previous[unit]);
      } else {
        memory[unit] = second * memory[unit] + first * tanh(input[third] + gates[third]);
        hidden[unit] = sigmoid(input[third + units] + gates[third + units]) * tanh(memory[unit]);
      }
    }
    return hidden;
  });
}

function selfAttention(weights: Weights, name: string, heads: number): (states: Float32Array[]) => Float32Array {
  const [query, key, value, merge] = ['query', 'key', 'value', 'merge'].map((part) =>
    linear(weights, `${name}.${part}`),
  );
  return (states) => {
    const [queries, keys, values] = [query, key, value].map((project) => states.map(project));
    const pooled = new Float32Array(states[0].length);
    const size = pooled.length / heads;
    const scores = new Float64Array(states.length);
    for (let start = 0; start < pooled.length; start += size) {
      const shares = new Float64Array(states.length);
      for (const asking of queries) {
        let highest = Number.NEGATIVE_INFINITY;
        for (let at = 0; at < keys.length; at++) {
          const answering = keys[at];
          let score = 0;
          for (let unit = start; unit < start + size; unit++) score += asking[unit] * answering[unit];
          scores[at] = score / Math.sqrt(size);
          highest = Math.max(highest, scores[at]);
        }
        let total = 0;
        for (let at = 0; at < keys.length; at++) {
          scores[at] = Math.exp(scores[at] - highest);
          total += scores[at];
        }
        for (let at = 0; at < keys.length; at++) shares[at] += scores[at] / (total * states.length);
      }
      for (let at = 0; at < values.length; at++) {
        for (let unit = start; unit < start + size; unit++) pooled[unit] += shares[at] * values[at][unit];
      }
    }
    return merge(pooled);
  };
}

function recurrent(weights: Weights, name: string, branch: RecurrentBranch): SequenceLayer {
  const table = weights[`${name}.embedding`];
  const layers = Array.from({ length: branch.layers }, (_, layer) =>
    directionsOf(branch).map((direction) => ({
      backward: direction === 'backward',
      project: linear(weights, `${name}.${layer}.${direction}`),
      kernel: weights[`${name}.${layer}.${direction}.recurrent`],
      // In the first layer the input's share of the gates depends on the token alone.
      ofToken: new Array<Float32Array>(layer === 0 ? vocabularyOf(branch) : 0),
    })),
  );
  const attend = branch.heads ? selfAttention(weights, name, branch.heads) : undefined;
  return (tokens) => {
    if (tokens.length === 0) return new Float32Array(widthOf(branch));
    let directions: Float32Array[][] = [];
    const joinedStates = (): Float32Array[] =>
      directions[0].map((_, at) => join(directions.map((states) => states[at])));
    for (const layer of layers) {
      const below = directions.length > 0 && joinedStates();
      directions = layer.map(({ backward, project, kernel, ofToken }) => {
        const gates = below
          ? below.map(project)
          : Array.from(tokens, (token) => {
              ofToken[token] ??= project(table.subarray(token * branch.embedding, (token + 1) * branch.embedding));
              return ofToken[token];
            });
        return backward ? runCell(branch, kernel, gates.reverse()).reverse() : runCell(branch, kernel, gates);
      });
    }
    if (attend) return attend(joinedStates());
    return join(directions.map((states, backward) => states[backward ? 0 : tokens.length - 1]));
  };
}

type RowReader = (inputs: Inputs, row: number) => Float32Array;

function branchReader(weights: Weights, name: string, branch: Branch): RowReader {
  if (branch.kind === 'features') {
    const layers = dense(weights, name, branch.layers);
    return ({ matrix }, row) => layers(matrix.values.subarray(row * branch.columns, (row + 1) * branch.columns));
  }
  const layer = branch.kind === 'convolution' ? convolution(weights, name, branch) : recurrent(weights, name, branch);
  return (inputs, row) => layer(tokensOf(branch, inputs, row));
}

/** What the output layer reads of a row. */
export function lastHiddenLayer({ architecture, weights }: NetworkModel): RowReader {
  const branches = architecture.branches.map((branch, index) => branchReader(weights, `branch${index}`, branch));
  const head = dense(weights, 'head', architecture.head);
  return (inputs, row) => head(join(branches.map((read) => read(inputs, row))));
}

/**
 * @example
 * const [probability] = networkPredictor(model)({ matrix, texts: ['https://example.com/'] });
 */
export function networkPredictor(model: NetworkModel): Predictor {
  const hidden = lastHiddenLayer(model);
  const output = linear(model.weights, 'output');
  return (inputs) =>
    Float64Array.from({ length: inputs.matrix.rows }, (_, row) => sigmoid(output(hidden(inputs, row))[0]));
}
