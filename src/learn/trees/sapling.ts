import type { Binned } from './bins.js';
import { bestValue, type Node, type Split, type SplitRules } from './split.js';
import { createTrees, type Trees } from './trees.js';

/** One tree while it grows: its nodes, and which rows are in each. Choosing the splits is the caller's job. */
export class Sapling {
  readonly nodes: Node[] = [];
  private readonly splits = new Map<Node, { split: Split; left: number }>();
  private readonly spare: Int32Array;

  constructor(
    readonly binned: Binned,
    /** A (gradient, hessian) pair for each row of the matrix. */
    readonly derivatives: Float32Array,
    /** The rows to grow on, ascending. It is rearranged so that each node's rows lie together. */
    readonly order: Int32Array,
    readonly rules: SplitRules,
  ) {
    this.spare = new Int32Array(order.length);
    let gradient = 0;
    let hessian = 0;
    for (let at = 0; at < order.length; at++) {
      gradient += derivatives[2 * order[at]];
      hessian += derivatives[2 * order[at] + 1];
    }
    this.addNode(0, order.length, 0, gradient, hessian);
  }

  get root(): Node {
    return this.nodes[0];
  }

  get leaves(): Node[] {
    return this.nodes.filter((node) => !this.splits.has(node));
  }

  divide(node: Node, split: Split): [Node, Node] {
    const middle = this.partition(node, split);
    const depth = node.depth + 1;
    const left = this.addNode(node.start, middle, depth, split.gradient, split.hessian);
    const right = this.addNode(middle, node.end, depth, node.gradient - split.gradient, node.hessian - split.hessian);
    left.lowest = right.lowest = node.lowest;
    left.highest = right.highest = node.highest;
    const direction = this.rules.monotone?.[split.column];
    if (direction) {
      const [low, high] = direction > 0 ? [left, right] : [right, left];
      low.highest = high.lowest = (this.answerAt(left) + this.answerAt(right)) / 2;
    }
    this.splits.set(node, { split, left: left.id });
    return [left, right];
  }

  /** The grown tree, with each value multiplied by `scale`. */
  finish(scale = 1): Trees {
    const tree = createTrees(this.nodes.length, this.binned.cuts.length);
    for (const node of this.nodes) tree.value[node.id] = scale * this.answerAt(node);
    for (const [{ id }, { split, left }] of this.splits) {
      tree.column[id] = split.column;
      tree.threshold[id] = this.binned.cuts[split.column][split.bin];
      tree.left[id] = left;
      tree.gain[split.column] += split.gain;
    }
    return tree;
  }

  private answerAt(node: Node): number {
    return bestValue(node.gradient, node.hessian, node, this.rules.l2);
  }

  private addNode(start: number, end: number, depth: number, gradient: number, hessian: number): Node {
    const node = { id: this.nodes.length, start, end, depth, gradient, hessian, lowest: -Infinity, highest: Infinity };
    this.nodes.push(node);
    return node;
  }

  /** Stable, so that rows are always read in memory order; and without a branch, which would be mispredicted. */
  private partition({ start, end }: Node, { column, bin }: Split): number {
    const { order, spare } = this;
    const bins = this.binned.bins[column];
    let lefts = start;
    let rights = 0;
    for (let at = start; at < end; at++) {
      const row = order[at];
      const goesRight = (bin - bins[row]) >>> 31;
      order[lefts] = row;
      spare[rights] = row;
      lefts += 1 - goesRight;
      rights += goesRight;
    }
    for (let at = 0; at < rights; at++) order[lefts + at] = spare[at];
    return lefts;
  }
}
