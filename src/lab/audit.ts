import type { Split } from '../learn/splits.js';
import { type ClassCounts, classCounts, type Dataset, findRepeats } from './dataset.js';
import { findShortcut, type Shortcut } from './shortcut.js';

/** What could make the figures on a test part look better than they are. All counts are of its rows. */
export interface Audit {
  test: ClassCounts;
  train?: ClassCounts;
  /** Copies of an earlier row. */
  repeated: number;
  /** Rows that also occur with the other label. */
  conflicting: number;
  /** Rows that are in the training part too. */
  seen?: number;
  /** Rows whose site is. */
  seenSites?: number;
  /** Without the training part, it is chosen on the test part. */
  shortcut: Shortcut;
}

/**
 * @example
 * const { seenSites, shortcut } = auditOf(test, train);
 */
export function auditOf(test: Dataset, train?: Dataset): Audit {
  const { repeated, conflicting } = findRepeats(test);
  return {
    test: classCounts(test),
    train: train && classCounts(train),
    repeated,
    conflicting,
    seen: train && countShared(test.keys, train.keys),
    seenSites: train?.urls && test.urls && countShared(test.sites, train.sites),
    shortcut: findShortcut(train ?? test, test),
  };
}

/** For rows that are each tested in one of the folds. */
export function auditOfFolds(data: Dataset, folds: Split[]): Audit {
  const shared = (items: string[]): number => {
    const of = (rows: Int32Array): string[] => Array.from(rows, (row) => items[row]);
    return folds.reduce((sum, { train, test }) => sum + countShared(of(test), of(train)), 0);
  };
  return { ...auditOf(data), seen: shared(data.keys), seenSites: data.urls && shared(data.sites) };
}

function countShared(tested: string[], trained: string[]): number {
  const unseen = new Set(tested);
  for (const item of trained) unseen.delete(item);
  return tested.filter((item) => !unseen.has(item)).length;
}
