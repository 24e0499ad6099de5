import { grad, jit, lax, nn, numpy as np } from '@jax-js/jax';
import type { Inputs } from '../data.js';
import type { Random } from '../random.js';
import { type Architecture, type NetworkModel, parametersOf } from './architecture.js';
import { type Batch, type Block, blocksOf, masksOf, planBatches } from './batches.js';
import { convolution, dense, dropout, linear, type Scope, type Tensor } from './layers.js';
import { recurrent } from './recurrent.js';
import { rangesOf, vectorOf } from './weights.js';

type Tensors = Record<string, Tensor>;
type Vector = Float32Array<ArrayBuffer>;

export interface Pass {
  logOdds: Float32Array;
  gradients: Record<string, Float32Array>;
  statistics: Record<string, Float32Array>;
}

/** A compiled network. Weights go in as one vector and results come out as copies, so jax-js holds nothing between calls. */
export interface Graph {
  logOdds(weights: Vector, inputs: Inputs, batch: Batch): Float32Array;
  /** The gradients of the cross-entropy summed over the batch, each row's multiplied by its share. */
  differentiate(weights: Vector, inputs: Inputs, batch: Batch, labels: Vector, shares: Vector, random: Random): Pass;
}

function forward(scope: Scope, { branches, head }: Architecture, blocks: Tensor[][]): Tensor {
  const outputs = branches.map((branch, index) => {
    const name = `branch${index}`;
    if (branch.kind === 'features') return dense(scope, name, branch.layers, blocks[index][0]);
    const output =
      branch.kind === 'convolution'
        ? convolution(scope, name, branch, blocks[index][0])
        : recurrent(scope, name, branch, blocks[index]);
    return dropout(scope, name, output);
  });
  const joined = outputs.length > 1 ? np.concatenate(outputs, 1) : outputs[0];
  return linear(scope, 'output', dense(scope, 'head', head, joined)).reshape([-1]);
}

const read = (tensor: Tensor): Float32Array => tensor.dataSync() as Float32Array;

const upload = ({ values, shape }: Block): Tensor => np.array(values, { shape });

const mapValues = <From, To>(record: Record<string, From>, convert: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)]));

interface Compiled {
  predict(vector: Tensor, blocks: Tensor[][]): Tensor;
  differentiate(vector: Tensor, blocks: Tensor[][], masks: Tensors, labels: Tensor, shares: Tensor): [Tensors, Outputs];
}

type Outputs = { logOdds: Tensor; statistics: Tensors };

function compile(architecture: Architecture): Compiled {
  const parameters = parametersOf(architecture);
  const ranges = rangesOf(parameters);
  const unpack = (vector: Tensor, wanted = parameters): Tensors =>
    Object.fromEntries(wanted.map(({ name, shape }) => [name, vector.ref.slice(ranges[name]).reshape(shape)]));

  return {
    predict: jit((vector: Tensor, blocks: Tensor[][]) => {
      const weights = unpack(vector);
      return forward({ weight: (name) => weights[name].ref }, architecture, blocks);
    }),
    differentiate: jit((vector: Tensor, blocks: Tensor[][], masks: Tensors, labels: Tensor, shares: Tensor) => {
      const loss = (weights: Tensors): [Tensor, Outputs] => {
        const statistics = {};
        const logOdds = forward({ weight: (name) => weights[name].ref, masks, statistics }, architecture, blocks);
        // This has the cross-entropy's gradient, and cannot overflow as its logarithms can.
        const errors = nn.sigmoid(lax.stopGradient(logOdds.ref)).sub(labels).mul(shares);
        return [logOdds.ref.mul(errors).sum(), { logOdds, statistics }];
      };
      const trained = parameters.filter((parameter) => !parameter.statistic);
      return grad(loss, { hasAux: true })(unpack(vector, trained));
    }),
  };
}

// Tracing a recurrent network takes seconds, and folds, seeds and tuning fit the same one again and again.
const compiled = new Map<string, Compiled>();

export function graphOf(architecture: Architecture): Graph {
  const key = JSON.stringify(architecture, (name, value) => (/dropout/i.test(name) ? undefined : value));
  const network = compiled.get(key) ?? compile(architecture);
  compiled.set(key, network);
  const blocks = (inputs: Inputs, batch: Batch, random?: Random): Tensor[][] =>
    architecture.branches.map((branch) => blocksOf(branch, inputs, batch, random).map(upload));

  return {
    logOdds: (weights, inputs, batch) => read(network.predict(np.array(weights), blocks(inputs, batch))),
    differentiate(weights, inputs, batch, labels, shares, random) {
      const [gradients, { logOdds, statistics }] = network.differentiate(
        np.array(weights),
        blocks(inputs, batch, random),
        mapValues(masksOf(architecture, batch, random), upload),
        np.array(labels),
        np.array(shares),
      );
      return { logOdds: read(logOdds), gradients: mapValues(gradients, read), statistics: mapValues(statistics, read) };
    },
  };
}

const PREDICTION_BATCH = 64;

/** The log-odds of every row. On thousands of rows this is several times faster than `networkPredictor`. */
export function logOddsInBatches({ architecture, weights }: NetworkModel, inputs: Inputs): Float64Array {
  const vector = vectorOf(parametersOf(architecture), ({ name }) => weights[name]);
  const graph = graphOf(architecture);
  const logOdds = new Float64Array(inputs.matrix.rows);
  for (const batch of planBatches(architecture, inputs, PREDICTION_BATCH)()) {
    graph.logOdds(vector, inputs, batch).forEach((value, slot) => {
      logOdds[batch.rows[slot]] = value;
    });
  }
  return logOdds;
}
