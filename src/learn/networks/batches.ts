import type { Inputs } from '../data.js';
import { type Random, shuffle } from '../random.js';
import { type Architecture, type Branch, type DenseLayer, widthOf } from './architecture.js';
import { tokensOf } from './tokens.js';

/** Rows that go through the network together. */
export interface Batch {
  /** Always a full batch, since every shape is compiled apart: rows past `count` repeat others and count for nothing. */
  rows: number[];
  count: number;
  /** The positions that recurrent branches run for. */
  length: number;
}

export interface Block {
  values: Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer>;
  shape: number[];
}

/** Compiling one length takes as long as some tens of batches, so a length needs this many batches to pay for itself. */
const BATCHES_PER_LENGTH = 24;
const LENGTH_STEP = 16;

/** Groups rows of like length, so that short ones are not padded to the longest. Each call of the result deals them anew. */
export function planBatches(architecture: Architecture, inputs: Inputs, size: number): (random?: Random) => Batch[] {
  const recurrent = architecture.branches.filter((branch) => branch.kind === 'recurrent');
  const byLength = new Map<number, number[]>();
  for (let row = 0; row < inputs.matrix.rows; row++) {
    const longest = Math.max(1, ...recurrent.map((branch) => tokensOf(branch, inputs, row).length));
    const length = Math.ceil(longest / LENGTH_STEP) * LENGTH_STEP;
    if (!byLength.has(length)) byLength.set(length, []);
    byLength.get(length)?.push(row);
  }
  // Batch norm would learn the statistics of one length at a time, which no row meets when predicting.
  const layers = architecture.branches.flatMap((branch) => (branch.kind === 'features' ? branch.layers : []));
  const normalised = [...layers, ...architecture.head].some((layer) => layer.batchNorm);
  const groups: { length: number; rows: number[] }[] = [];
  let waiting: number[] = [];
  const lengths = [...byLength.keys()].sort((a, b) => a - b);
  for (const length of lengths) {
    waiting = waiting.concat(byLength.get(length) ?? []);
    if (length !== lengths.at(-1) && (normalised || waiting.length < BATCHES_PER_LENGTH * size)) continue;
    groups.push({ length, rows: waiting });
    waiting = [];
  }

  return (random) => {
    const batches = groups.flatMap(({ length, rows }) => {
      if (random) shuffle(rows, random);
      return Array.from({ length: Math.ceil(rows.length / size) }, (_, index) => ({
        rows: Array.from({ length: size }, (_, at) => rows[(index * size + at) % rows.length]),
        count: Math.min(size, rows.length - index * size),
        length,
      }));
    });
    return random ? shuffle(batches, random) : batches;
  };
}

/** What one branch reads of a batch. With `random`, as in training, some rows' input is dropped. */
export function blocksOf(branch: Branch, inputs: Inputs, { rows, length }: Batch, random?: Random): Block[] {
  const dropped = (): boolean => Boolean(random && branch.inputDropout && random() < branch.inputDropout);
  if (branch.kind === 'features') {
    const { columns } = branch;
    const values = new Float32Array(rows.length * columns);
    rows.forEach((row, slot) => {
      if (!dropped()) values.set(inputs.matrix.values.subarray(row * columns, (row + 1) * columns), slot * columns);
    });
    return [{ values, shape: [rows.length, columns] }];
  }
  const positions =
    branch.kind === 'convolution' ? branch.maxLength + branch.width - 1 : Math.min(length, branch.maxLength);
  const values = new Int32Array(positions * rows.length);
  rows.forEach((row, slot) => {
    const tokens = dropped() ? [] : tokensOf(branch, inputs, row);
    for (let at = 0; at < tokens.length; at++) values[at * rows.length + slot] = tokens[at];
  });
  if (branch.kind === 'convolution') return [{ values, shape: [positions, rows.length] }];
  return Array.from({ length: positions }, (_, at) => ({
    values: values.slice(at * rows.length, (at + 1) * rows.length),
    shape: [rows.length],
  }));
}

/** Dropout's masks, by layer. They are data, so that tuning a rate compiles nothing anew. All positions share one. */
export function masksOf({ branches, head }: Architecture, { rows }: Batch, random: Random): Record<string, Block> {
  const masks: Record<string, Block> = {};
  const draw = (name: string, units: number, rate = 0): void => {
    if (rate === 0) return;
    const values = new Float32Array(rows.length * units);
    for (let at = 0; at < values.length; at++) values[at] = random() < rate ? 0 : 1 / (1 - rate);
    masks[name] = { values, shape: [rows.length, units] };
  };
  const drawDense = (name: string, layers: DenseLayer[]): void => {
    for (const [index, { units, dropout }] of layers.entries()) draw(`${name}.${index}`, units, dropout);
  };
  for (const [index, branch] of branches.entries()) {
    const name = `branch${index}`;
    if (branch.kind === 'features') drawDense(name, branch.layers);
    else draw(name, widthOf(branch), branch.dropout);
    if (branch.kind !== 'recurrent') continue;
    for (let layer = 1; layer < branch.layers; layer++) draw(`${name}.${layer}`, widthOf(branch), branch.dropout);
  }
  drawDense('head', head);
  return masks;
}
