import { grad, jit, lax, nn, numpy as np } from '@jax-js/jax';
import type { Inputs } from '../data.js';
import type { Random } from '../random.js';
import { type Architecture, type DenseLayer, type NetworkModel, parametersOf, widthOf } from './architecture.js';
import { type Batch, blocksOf, planBatches } from './batches.js';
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
    return dropout(scope, output, branch.dropout);
  });
  const joined = outputs.length > 1 ? np.concatenate(outputs, 1) : outputs[0];
  return linear(scope, 'output', dense(scope, 'head', head, joined)).reshape([-1]);
}

/** How many random numbers dropout takes for one row. */
function noisePerRow({ branches, head }: Architecture, length: number): number {
  const ofLayers = (layers: DenseLayer[]): number =>
    layers.reduce((sum, layer) => sum + (layer.dropout ? layer.units : 0), 0);
  return branches.reduce((sum, branch) => {
    if (branch.kind === 'features') return sum + ofLayers(branch.layers);
    const between = branch.kind === 'recurrent' ? (branch.layers - 1) * length : 0;
    return sum + (branch.dropout ? widthOf(branch) * (1 + between) : 0);
  }, ofLayers(head));
}

const read = (tensor: Tensor): Float32Array => tensor.dataSync() as Float32Array;

const readAll = (tensors: Tensors): Record<string, Float32Array> =>
  Object.fromEntries(Object.entries(tensors).map(([name, tensor]) => [name, read(tensor)]));

function compile(architecture: Architecture): Graph {
  const parameters = parametersOf(architecture);
  const ranges = rangesOf(parameters);
  const unpack = (vector: Tensor, wanted = parameters): Tensors =>
    Object.fromEntries(wanted.map(({ name, shape }) => [name, vector.ref.slice(ranges[name]).reshape(shape)]));
  const upload = (inputs: Inputs, batch: Batch, random?: Random): Tensor[][] =>
    architecture.branches.map((branch) =>
      blocksOf(branch, inputs, batch, random).map(({ values, shape }) => np.array(values, { shape })),
    );

  const predict = jit((vector: Tensor, blocks: Tensor[][]) => {
    const weights = unpack(vector);
    return forward({ weight: (name) => weights[name].ref, statistics: {} }, architecture, blocks);
  });

  const differentiate = jit((vector: Tensor, blocks: Tensor[][], labels: Tensor, shares: Tensor, noise: Tensor) => {
    const loss = (weights: Tensors): [Tensor, { logOdds: Tensor; statistics: Tensors }] => {
      let used = 0;
      const scope: Scope = {
        weight: (name) => weights[name].ref,
        noise(size) {
          used += size;
          return noise.ref.slice([used - size, used]);
        },
        statistics: {},
      };
      const logOdds = forward(scope, architecture, blocks);
      // This has the cross-entropy's gradient, and cannot overflow as its logarithms can.
      const errors = nn.sigmoid(lax.stopGradient(logOdds.ref)).sub(labels).mul(shares);
      return [logOdds.ref.mul(errors).sum(), { logOdds, statistics: scope.statistics }];
    };
    const trained = parameters.filter((parameter) => !parameter.statistic);
    return grad(loss, { hasAux: true })(unpack(vector, trained));
  });

  return {
    logOdds: (weights, inputs, batch) => read(predict(np.array(weights), upload(inputs, batch))),
    differentiate(weights, inputs, batch, labels, shares, random) {
      const noise = new Float32Array(Math.max(1, batch.rows.length * noisePerRow(architecture, batch.length)));
      if (noise.length > 1) for (let at = 0; at < noise.length; at++) noise[at] = random();
      const [gradients, { logOdds, statistics }] = differentiate(
        np.array(weights),
        upload(inputs, batch, random),
        np.array(labels),
        np.array(shares),
        np.array(noise),
      );
      return { logOdds: read(logOdds), gradients: readAll(gradients), statistics: readAll(statistics) };
    },
  };
}

// Tracing a recurrent network takes seconds, and folds, seeds and tuning fit the same one again and again.
const graphs = new Map<string, Graph>();

export function graphOf(architecture: Architecture): Graph {
  const key = JSON.stringify(architecture);
  const graph = graphs.get(key) ?? compile(architecture);
  graphs.set(key, graph);
  return graph;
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
