import { type ClassCounts, classCounts, type Dataset } from './dataset.js';
import {
  averagePrecision,
  type Confusion,
  calibrationOf,
  confusionOf,
  curveOf,
  type Interval,
  precisionAtBaseRate,
  type Rates,
  type RecallAtFpr,
  ratesOf,
  recallAtFpr,
  rocAuc,
  wilsonInterval,
} from './metrics.js';

/** One model's answers for each row of a data set. */
export interface Predictions {
  model: string;
  scores: Float64Array;
  /** A row is flagged from this score up. */
  threshold: number;
  /** The time taken for all the rows, features included. */
  seconds: number;
}

export interface GroupFigures extends ClassCounts, Rates {
  column: string;
  value: string;
  rocAuc: number;
}

/** Phishing is the positive class. A figure with nothing to count is NaN. */
export interface Evaluation extends ClassCounts, Rates {
  model: string;
  rows: number;
  threshold: number;
  accuracyInterval: Interval;
  rocAuc: number;
  averagePrecision: number;
  confusion: Confusion;
  recallAt1PercentFpr: RecallAtFpr;
  recallAtTenthPercentFpr: RecallAtFpr;
  baseRate: number;
  /** With the interval that follows from that of the false-positive rate. */
  precisionAtBaseRate: Interval & { precision: number };
  /** Both with the classes weighted equally. */
  calibrationError: number;
  brier: number;
  rowsPerSecond: number;
  groups: GroupFigures[];
}

/** The values of a column past its commonest are counted as one. */
const MAX_GROUPS = 50;

/**
 * `baseRate` is the share of phishing in the traffic for which to work out precision.
 *
 * @example
 * const { accuracy, recallAt1PercentFpr } = evaluate(model.predict(test), test);
 */
export function evaluate(
  { model, scores, threshold, seconds }: Predictions,
  data: Dataset,
  baseRate = 0.01,
): Evaluation {
  const { labels } = data;
  const counts = classCounts(data);
  const confusion = confusionOf(scores, labels, threshold);
  const rates = ratesOf(confusion);
  const curve = curveOf(scores, labels);
  const { error, brier } = calibrationOf(scores, labels, { equalClasses: true });
  const alarms = wilsonInterval(confusion.falsePositives, counts.legitimate);
  const precisionAt = (falsePositiveRate: number): number =>
    precisionAtBaseRate({ ...rates, falsePositiveRate }, baseRate);
  return {
    model,
    rows: labels.length,
    ...counts,
    threshold,
    ...rates,
    accuracyInterval: wilsonInterval(confusion.truePositives + confusion.trueNegatives, labels.length),
    rocAuc: rocAuc(curve),
    averagePrecision: averagePrecision(curve),
    confusion,
    recallAt1PercentFpr: recallAtFpr(curve, 0.01),
    recallAtTenthPercentFpr: recallAtFpr(curve, 0.001),
    baseRate,
    precisionAtBaseRate: {
      precision: precisionAt(rates.falsePositiveRate),
      low: precisionAt(alarms.high),
      high: precisionAt(alarms.low),
    },
    calibrationError: error,
    brier,
    rowsPerSecond: Math.round(labels.length / seconds),
    groups: [...data.groups].flatMap(([column, values]) =>
      rowsByValue(values).map(([value, rows]) => {
        const [theirScores, theirLabels] = [
          rows.map((row) => scores[row]),
          Uint8Array.from(rows, (row) => labels[row]),
        ];
        return {
          column,
          value,
          ...classCounts({ labels: theirLabels }),
          ...ratesOf(confusionOf(theirScores, theirLabels, threshold)),
          rocAuc: rocAuc(curveOf(theirScores, theirLabels)),
        };
      }),
    ),
  };
}

function rowsByValue(values: string[]): [string, number[]][] {
  const groups = new Map<string, number[]>();
  values.forEach((value, row) => {
    if (!groups.has(value)) groups.set(value, []);
    groups.get(value)?.push(row);
  });
  const sorted = [...groups].sort(([, a], [, b]) => b.length - a.length);
  const rest = sorted.splice(MAX_GROUPS);
  return rest.length > 0 ? [...sorted, [`(${rest.length} others)`, rest.flatMap(([, rows]) => rows)]] : sorted;
}
