import type { Step } from '../../learn/learner.js';
import {
  type Confusion,
  confusionOf,
  curveOf,
  type Interval,
  meanAndDeviation,
  type Rates,
  ratesOf,
  rocAuc,
  swapClasses,
  wilsonInterval,
} from '../metrics.js';
import type { Shortcut } from '../shortcut.js';
import type { Method } from './methods.js';
import type { TrafficFigures } from './traffic.js';

/** What all the models of one method share. */
export interface Study {
  method: Method;
  data: { files: string[]; phishing: number; legitimate: number; columns: number; leftOut: number };
  protocol: string;
  /** How this run falls short of `--full`. */
  caps: string[];
  /** The first run's rule, and the mean accuracy of each run's. */
  shortcut: Shortcut;
}

/** Phishing is the positive class, and rates count the test rows of all runs together. */
export interface TestFigures extends Rates {
  runs: number;
  /** Of the runs' accuracies. Absent for a single run. */
  deviation?: number;
  /** For as many rows as one run tests. */
  accuracyInterval: Interval;
  rocAuc: number;
  confusion: Confusion;
  /** With legitimate as the positive class, as two of the papers have it. */
  legitimateAsPositive: Pick<Rates, 'precision' | 'recall' | 'f1'>;
}

/** One model's result. */
export interface Finding extends Study, TestFigures {
  model: string;
  /** The paper's accuracy. */
  claimed?: number;
  /** The first run's model on the traffic, if it needs only a URL. */
  traffic?: TrafficFigures;
  /** Processor time for one run. */
  seconds: number;
  notes: string[];
  /** The first run's learning curve, for a network. */
  history?: Step[];
}

export interface Answers {
  scores: Float64Array;
  labels: Uint8Array;
}

export function testFigures(runs: Answers[]): TestFigures {
  const confusion = confusionOf(
    runs.flatMap(({ scores }) => [...scores]),
    runs.flatMap(({ labels }) => [...labels]),
  );
  const rates = ratesOf(confusion);
  const { precision, recall, f1 } = ratesOf(swapClasses(confusion));
  const accuracies = runs.map(({ scores, labels }) => ratesOf(confusionOf(scores, labels)).accuracy);
  const rows = runs[0].labels.length;
  return {
    ...rates,
    runs: runs.length,
    deviation: runs.length > 1 ? meanAndDeviation(accuracies).deviation : undefined,
    accuracyInterval: wilsonInterval(rates.accuracy * rows, rows),
    rocAuc: meanAndDeviation(runs.map(({ scores, labels }) => rocAuc(curveOf(scores, labels)))).mean,
    confusion,
    legitimateAsPositive: { precision, recall, f1 },
  };
}
