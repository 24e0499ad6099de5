import { PhishsieveError } from '../../error.js';

/** Linear, ReLU, then optionally batch norm and dropout. */
export interface DenseLayer {
  units: number;
  batchNorm?: boolean;
  dropout?: number;
}

interface AnyBranch {
  /** The share of training rows that see this input as absent (no tokens, or zeros), so that the rest learn to do without it. */
  inputDropout?: number;
}

/** Reads `Inputs.matrix`, which should be scaled and hold no NaN. */
export interface FeatureBranch extends AnyBranch {
  kind: 'features';
  columns: number;
  layers: DenseLayer[];
}

export interface SequenceBranch extends AnyBranch {
  /** Ready-made tokens: a key of `Inputs.sequences`, and one more than the largest token. Without it, the characters of `Inputs.texts`. */
  tokens?: { name: string; vocabulary: number };
  /** Later tokens are not read. */
  maxLength: number;
  embedding: number;
  /** On the branch's output, and between stacked layers. */
  dropout?: number;
}

/** Embedding, convolution, ReLU, and each filter's maximum over all positions. */
export interface ConvolutionBranch extends SequenceBranch {
  kind: 'convolution';
  filters: number;
  width: number;
}

/** Gives the last state of each direction or, with `heads`, the mean of multi-head self-attention over all states. */
export interface RecurrentBranch extends SequenceBranch {
  kind: 'recurrent';
  cell: 'lstm' | 'gru';
  units: number;
  layers: number;
  bidirectional: boolean;
  /** Must divide the width of the states. */
  heads?: number;
}

export type Branch = FeatureBranch | ConvolutionBranch | RecurrentBranch;

/** Every network here: branches side by side, their outputs joined, dense layers, and one log-odds. */
export interface Architecture {
  branches: Branch[];
  head: DenseLayer[];
}

export interface NetworkModel {
  type: 'network';
  architecture: Architecture;
  /** By the names of `parametersOf`. Matrices have a row for each input. */
  weights: Record<string, Float32Array>;
}

export interface Parameter {
  name: string;
  shape: [rows: number, columns: number];
  /** `forget` is zeros with an LSTM's forget gate open. */
  start: 'glorot' | 'embedding' | 'zeros' | 'ones' | 'forget';
  /** A running statistic of batch norm, which no gradient moves. */
  statistic?: boolean;
}

export const BATCH_NORM_EPSILON = 1e-5;

/** 0 pads, 1 to 94 are visible ASCII, and the last stands for every other character. */
export const CHARACTERS = 96;

/** LSTM: input, forget, candidate, output. GRU: update, reset, candidate. */
export const GATES = { lstm: 4, gru: 3 };

export const vocabularyOf = (branch: SequenceBranch): number => branch.tokens?.vocabulary ?? CHARACTERS;

export const directionsOf = (branch: RecurrentBranch): string[] =>
  branch.bidirectional ? ['forward', 'backward'] : ['forward'];

export function widthOf(branch: Branch): number {
  if (branch.kind === 'features') return branch.layers.at(-1)?.units ?? branch.columns;
  return branch.kind === 'convolution' ? branch.filters : branch.units * directionsOf(branch).length;
}

function linear(name: string, inputs: number, outputs: number, bias: Parameter['start'] = 'zeros'): Parameter[] {
  return [
    { name: `${name}.kernel`, shape: [inputs, outputs], start: 'glorot' },
    { name: `${name}.bias`, shape: [1, outputs], start: bias },
  ];
}

function denseParameters(name: string, inputs: number, layers: DenseLayer[]): Parameter[] {
  return layers.flatMap(({ units, batchNorm }, index) => {
    const layer = `${name}.${index}`;
    const shape: Parameter['shape'] = [1, units];
    const norm: Parameter[] = [
      { name: `${layer}.scale`, shape, start: 'ones' },
      { name: `${layer}.shift`, shape, start: 'zeros' },
      { name: `${layer}.mean`, shape, start: 'zeros', statistic: true },
      { name: `${layer}.variance`, shape, start: 'ones', statistic: true },
    ];
    return [...linear(layer, layers[index - 1]?.units ?? inputs, units), ...(batchNorm ? norm : [])];
  });
}

function recurrentParameters(name: string, branch: RecurrentBranch): Parameter[] {
  const width = widthOf(branch);
  if (branch.heads && width % branch.heads !== 0) {
    throw new PhishsieveError(
      'network-heads',
      `States of ${width} units cannot be shared among ${branch.heads} heads.`,
    );
  }
  const gates = GATES[branch.cell] * branch.units;
  const parameters: Parameter[] = [];
  for (let layer = 0; layer < branch.layers; layer++) {
    for (const direction of directionsOf(branch)) {
      const cell = `${name}.${layer}.${direction}`;
      parameters.push(
        ...linear(cell, layer === 0 ? branch.embedding : width, gates, branch.cell === 'lstm' ? 'forget' : 'zeros'),
        { name: `${cell}.recurrent`, shape: [branch.units, gates], start: 'glorot' },
      );
    }
  }
  const attention = branch.heads ? ['query', 'key', 'value', 'merge'] : [];
  return [...parameters, ...attention.flatMap((part) => linear(`${name}.${part}`, width, width))];
}

function branchParameters(branch: Branch, index: number): Parameter[] {
  const name = `branch${index}`;
  if (branch.kind === 'features') return denseParameters(name, branch.columns, branch.layers);
  return [
    { name: `${name}.embedding`, shape: [vocabularyOf(branch), branch.embedding], start: 'embedding' },
    ...(branch.kind === 'convolution'
      ? linear(name, branch.width * branch.embedding, branch.filters)
      : recurrentParameters(name, branch)),
  ];
}

export function parametersOf({ branches, head }: Architecture): Parameter[] {
  const joined = branches.reduce((sum, branch) => sum + widthOf(branch), 0);
  return [
    ...branches.flatMap(branchParameters),
    ...denseParameters('head', joined, head),
    ...linear('output', head.at(-1)?.units ?? joined, 1),
  ];
}
