/**
 * Every tree here minimises a second-order loss: each row brings a gradient and a hessian, and a node's best value is
 * -gradient / (hessian + l2) over its sums. With gradient -weight * label and hessian weight, that value is the share
 * of positives and the gain is Gini's, so forests and AdaBoost use the same code as gradient boosting.
 */
export interface Sums {
  gradient: number;
  hessian: number;
}

/** A node being grown. Its rows are `order[start]` to `order[end - 1]` of its `Sapling`. */
export interface Node extends Sums {
  id: number;
  start: number;
  end: number;
  depth: number;
  /** Monotone constraints above this node keep its value between these. */
  lowest: number;
  highest: number;
}

/** Rows up to and including `bin` go left. The sums are theirs. */
export interface Split extends Sums {
  column: number;
  bin: number;
  gain: number;
}

export interface SplitRules {
  l2: number;
  /** The least sum of hessians in a leaf. */
  minLeafWeight: number;
  /** The fewest rows in a leaf, estimated from its share of its parent's hessians. */
  minLeafRows: number;
  /** For each column: 1 if the answer may only rise with it, -1 if only fall, 0 if it is free. */
  monotone?: ArrayLike<number>;
}

/** Sums and gains below this are rounding errors. */
const NOISE = 1e-10;

/** The (gradient, hessian) pairs under which a tree is an ordinary classification tree. */
export function giniDerivatives(labels: Uint8Array, weights: Float64Array): Float32Array {
  const derivatives = new Float32Array(2 * labels.length);
  for (let row = 0; row < labels.length; row++) {
    derivatives[2 * row] = -weights[row] * labels[row];
    derivatives[2 * row + 1] = weights[row];
  }
  return derivatives;
}

export function noSplit(): Split {
  return { column: -1, bin: 0, gain: NOISE, gradient: 0, hessian: 0 };
}

export function bestValue(gradient: number, hessian: number, node: Node, l2: number): number {
  return Math.min(Math.max(-gradient / (hessian + l2 + Number.MIN_VALUE), node.lowest), node.highest);
}

function lossDrop(gradient: number, curvature: number, value: number): number {
  return -value * (2 * gradient + curvature * value);
}

function constrainedDrop(gradient: number, hessian: number, node: Node, l2: number, direction: number): number {
  const rightGradient = node.gradient - gradient;
  const rightHessian = node.hessian - hessian;
  const left = bestValue(gradient, hessian, node, l2);
  const right = bestValue(rightGradient, rightHessian, node, l2);
  if ((right - left) * direction < 0) return -Infinity;
  return lossDrop(gradient, hessian + l2, left) + lossDrop(rightGradient, rightHessian + l2, right);
}

/**
 * Tries a split after each bin from `firstBin` to `lastBin` - 1 and keeps in `best` any that beats it. The column's
 * (gradient, hessian) pairs start at pair `offset` of `histogram`. Each gain is also added to `gains`, if given.
 */
export function scanColumn(
  histogram: Float64Array,
  offset: number,
  column: number,
  firstBin: number,
  lastBin: number,
  node: Node,
  rules: SplitRules,
  best: Split,
  gains?: Float64Array,
): void {
  const { l2, monotone } = rules;
  const { gradient: allGradient, hessian: allHessian } = node;
  const lightest = Math.max(
    rules.minLeafWeight,
    ((rules.minLeafRows - 0.5) * allHessian) / (node.end - node.start),
    NOISE,
  );
  const direction = monotone?.[column] ?? 0;
  const isFree = direction === 0 && node.lowest === -Infinity && node.highest === Infinity;
  const unsplit = lossDrop(allGradient, allHessian + l2, bestValue(allGradient, allHessian, node, l2));
  let gradient = 0;
  let hessian = 0;
  for (let bin = firstBin; bin < lastBin; bin++) {
    const added = histogram[2 * (offset + bin) + 1];
    if (added === 0 && gains === undefined) continue;
    gradient += histogram[2 * (offset + bin)];
    hessian += added;
    if (hessian < lightest) continue;
    const rightHessian = allHessian - hessian;
    if (rightHessian < lightest) break;
    const rightGradient = allGradient - gradient;
    const drop = isFree
      ? (gradient * gradient) / (hessian + l2) + (rightGradient * rightGradient) / (rightHessian + l2)
      : constrainedDrop(gradient, hessian, node, l2, direction);
    const gain = drop - unsplit;
    if (gains !== undefined && gain > 0) gains[offset + bin] += gain;
    if (gain > best.gain) {
      best.column = column;
      best.bin = bin;
      best.gain = gain;
      best.gradient = gradient;
      best.hessian = hessian;
    }
  }
}
