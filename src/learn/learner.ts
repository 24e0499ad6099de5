import type { Examples, Inputs } from './data.js';

/** One step of fitting: an epoch, or a round of boosting. */
export interface Step {
  step: number;
  steps: number;
  loss: number;
  accuracy?: number;
  validLoss?: number;
  validAccuracy?: number;
}

export interface FitContext {
  seed: number;
  /** Rows for early stopping and the learning curve. Never fitted on. */
  valid?: Examples;
  onStep?: (step: Step) => void;
  /** Once aborted, fitting ends soon and returns the best model so far. */
  signal?: AbortSignal;
}

/** A fitted model is plain data (JSON values and typed arrays), so saving one needs no code of its own. */
export interface Fitted {
  type: string;
}

export type Learner<Model extends Fitted = Fitted> = (train: Examples, context: FitContext) => Promise<Model>;

/** The probability of the positive class for each row. */
export type Predictor = (inputs: Inputs) => Float64Array;
