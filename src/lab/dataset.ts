import { PhishsieveError } from '../error.js';
import { countPositives, indices } from '../learn/data.js';
import type { Column } from '../learn/encoding.js';
import { createRandom, shuffle } from '../learn/random.js';

/** Labelled rows, a column at a time. */
export interface Dataset {
  /** What messages call it, such as its path. */
  name: string;
  /** 1 for phishing, 0 for legitimate. */
  labels: Uint8Array;
  /** Where each row is in its file. */
  lines: number[];
  /** As written. Absent when the table has no column of URLs. */
  urls?: string[];
  /** The URL as `check` reads it, refanged and unwrapped, which is what models see. Without one, the row's cells. */
  keys: string[];
  /** Who controls the URL. Without one, the row's key, so that a split by site keeps equal rows together. */
  sites: string[];
  /** Ready-made features. */
  columns: Map<string, Column>;
  /** Text by which to break the figures down. */
  groups: Map<string, string[]>;
  times?: Float64Array;
}

export interface ClassCounts {
  phishing: number;
  legitimate: number;
}

export function classCounts({ labels }: Pick<Dataset, 'labels'>): ClassCounts {
  const phishing = countPositives(labels);
  return { phishing, legitimate: labels.length - phishing };
}

export function requireUrls({ name, urls }: Dataset): string[] {
  if (urls) return urls;
  throw new PhishsieveError('column-missing', `The model reads URLs, and ${name} has no column of them.`);
}

/**
 * The given rows, in the given order.
 *
 * @example
 * const { train, test } = stratifiedSplit(data.labels, 0.2, 1, data.sites);
 * const heldOut = subset(data, test);
 */
export function subset(data: Dataset, rows: ArrayLike<number>): Dataset {
  const items = <Item>(all: ArrayLike<Item>): Item[] => {
    const chosen = new Array<Item>(rows.length);
    for (let at = 0; at < rows.length; at++) chosen[at] = all[rows[at]];
    return chosen;
  };
  const column = (all: Column): Column => (all instanceof Float64Array ? new Float64Array(items(all)) : items(all));
  return {
    name: data.name,
    labels: new Uint8Array(items(data.labels)),
    lines: items(data.lines),
    urls: data.urls && items(data.urls),
    keys: items(data.keys),
    sites: items(data.sites),
    columns: new Map([...data.columns].map(([name, all]) => [name, column(all)])),
    groups: new Map([...data.groups].map(([name, all]) => [name, items(all)])),
    times: data.times && new Float64Array(items(data.times)),
  };
}

/** At most `size` rows, the same on every run. */
export function sampleOf(data: Dataset, size: number): Dataset {
  const { length } = data.labels;
  return length <= size ? data : subset(data, shuffle(indices(length), createRandom(1)).slice(0, size).sort());
}

export interface Repeats {
  /** The first row of each key whose rows agree on their label. */
  distinct: number[];
  /** The later rows of those keys. */
  repeated: number;
  /** The rows of keys that have both labels. */
  conflicting: number;
}

export function findRepeats({ keys, labels }: Dataset): Repeats {
  const firstRows = new Map<string, number>();
  const sizes = new Int32Array(keys.length);
  const isDisputed = new Uint8Array(keys.length);
  keys.forEach((key, row) => {
    const first = firstRows.get(key) ?? row;
    if (first === row) firstRows.set(key, row);
    sizes[first]++;
    if (labels[first] !== labels[row]) isDisputed[first] = 1;
  });
  const distinct = [...firstRows.values()].filter((row) => !isDisputed[row]);
  const conflicting = sizes.reduce((sum, size, row) => sum + size * isDisputed[row], 0);
  return { distinct, conflicting, repeated: keys.length - distinct.length - conflicting };
}
