import type { FitContext } from '../../learn/learner.js';
import type { Dataset } from '../dataset.js';
import type { Source } from './sources.js';

export interface Limits {
  /** A larger data set is sampled. */
  rows: number;
  /** How many of the folds or seeds are run. */
  runs: number;
  epochs: number;
  /** For each search. */
  trials: number;
}

/** The probability of phishing for each row. */
export type Scorer = (data: Dataset) => Float64Array;

export type RunContext = Pick<FitContext, 'seed' | 'onStep'>;

/** One model of a comparison. */
export interface Contender {
  model: string;
  /** The accuracy that the paper reports for it. */
  claimed?: number;
  /** Fewer runs than the recipe's, for a slow model. */
  runs?: number;
  /** What a reader should know of it, such as what tuning chose. Fitting may add to it. */
  notes?: string[];
  fit(train: Dataset, context: RunContext): Promise<Scorer>;
}

export interface Setting extends RunContext {
  limits: Limits;
  /** Whether the published sizes and budgets are wanted everywhere. */
  isFull: boolean;
  /** The first run's training part, which is all that tuning may see. */
  train: Dataset;
}

/** One published method: its data, its protocol, and its models. */
export interface Recipe {
  source: Source;
  /** The ready-made columns that its models read. Without any, they need only a URL. */
  columns?: readonly string[] | 'all';
  /** Every run is a stratified 80:20 split: one of five folds, or the same split with another seed for the models. */
  repeat: 'folds' | 'seeds';
  capped: Partial<Limits>;
  full: Partial<Limits>;
  contenders(setting: Setting): Contender[] | Promise<Contender[]>;
}
