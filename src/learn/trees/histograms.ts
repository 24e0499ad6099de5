import { type Binned, MAX_BINS } from './bins.js';
import type { Sapling } from './sapling.js';
import type { Node } from './split.js';

/**
 * Builds histograms: the (gradient, hessian) sums of a node's rows for every bin of every column, in one array.
 *
 * Most features are zero for most rows. So each row lists only the bins in which it differs from its columns'
 * commonest ones, and a commonest bin gets what the others leave of the node's sums.
 */
export class Histograms {
  /** Where each column's bins start among all bins. One more entry holds their number. */
  readonly offsets: Int32Array;
  private readonly commonest: Uint8Array;
  private readonly rowStarts: Uint32Array;
  private readonly entries: Uint16Array | Uint32Array;
  private readonly unused: Float64Array[] = [];

  constructor({ rows, cuts, bins }: Binned) {
    this.offsets = new Int32Array(cuts.length + 1);
    cuts.forEach(({ length }, column) => {
      this.offsets[column + 1] = this.offsets[column] + length + 1;
    });
    this.commonest = Uint8Array.from(bins, commonestOf);
    const starts = new Uint32Array(rows + 1);
    bins.forEach((columnBins, column) => {
      const commonest = this.commonest[column];
      for (let row = 0; row < rows; row++) starts[row + 1] += Number(columnBins[row] !== commonest);
    });
    for (let row = 0; row < rows; row++) starts[row + 1] += starts[row];
    const entries = new (this.offsets[cuts.length] <= 2 ** 16 ? Uint16Array : Uint32Array)(starts[rows]);
    const next = starts.slice();
    bins.forEach((columnBins, column) => {
      const commonest = this.commonest[column];
      const offset = this.offsets[column];
      for (let row = 0; row < rows; row++) {
        if (columnBins[row] !== commonest) entries[next[row]++] = offset + columnBins[row];
      }
    });
    this.rowStarts = starts;
    this.entries = entries;
  }

  of(sapling: Sapling, node: Node): Float64Array {
    const histogram = this.unused.pop()?.fill(0) ?? new Float64Array(2 * this.offsets[this.commonest.length]);
    this.addRows(histogram, sapling, node);
    this.fillCommonest(histogram, node);
    return histogram;
  }

  /** Only the smaller child's rows are read: the larger takes over `parent`, less its sibling. */
  ofChildren(sapling: Sapling, parent: Float64Array, [left, right]: [Node, Node]): [Float64Array, Float64Array] {
    const isLeftSmaller = left.end - left.start < right.end - right.start;
    const smaller = this.of(sapling, isLeftSmaller ? left : right);
    for (let at = 0; at < parent.length; at++) parent[at] -= smaller[at];
    return isLeftSmaller ? [smaller, parent] : [parent, smaller];
  }

  release(histogram: Float64Array): void {
    this.unused.push(histogram);
  }

  private addRows(histogram: Float64Array, { order, derivatives }: Sapling, { start, end }: Node): void {
    const { rowStarts, entries } = this;
    for (let at = start; at < end; at++) {
      const row = order[at];
      const gradient = derivatives[2 * row];
      const hessian = derivatives[2 * row + 1];
      const last = rowStarts[row + 1] | 0;
      for (let entry = rowStarts[row] | 0; entry < last; entry++) {
        const slot = entries[entry] << 1;
        histogram[slot] += gradient;
        histogram[slot | 1] += hessian;
      }
    }
  }

  private fillCommonest(histogram: Float64Array, node: Node): void {
    const { offsets, commonest } = this;
    for (let column = 0; column < commonest.length; column++) {
      let { gradient, hessian } = node;
      const end = 2 * offsets[column + 1];
      for (let slot = 2 * offsets[column]; slot < end; slot += 2) {
        gradient -= histogram[slot];
        hessian -= histogram[slot + 1];
      }
      const slot = 2 * (offsets[column] + commonest[column]);
      histogram[slot] = gradient;
      histogram[slot + 1] = hessian;
    }
  }
}

function commonestOf(bins: Uint8Array): number {
  const counts = new Int32Array(MAX_BINS);
  for (let row = 0; row < bins.length; row++) counts[bins[row]]++;
  return counts.indexOf(Math.max(...counts));
}
