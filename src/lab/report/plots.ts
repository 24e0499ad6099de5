import * as Plot from '@observablehq/plot';
import type { Step } from '../../learn/learner.js';
import { formatCount } from '../../text/counts.js';
import type { Audit } from '../audit.js';
import type { Evaluation } from '../evaluation.js';
import { percent } from '../figures.js';
import type { Importance } from '../importance.js';
import type { CalibrationBin, Curve } from '../metrics.js';

/** A plot before it is drawn. Models are told apart by `color`, whose scale the report adds. */
export type Chart = Plot.PlotOptions;

const SHOWN_FEATURES = 15;
const CURVE_POINTS = 400;
const BLUE = '#4269d0';
const RED = '#d9482b';
const SHARE = { tickFormat: '.0%', grid: true };

export function classBalance({ train, test }: Audit): Chart {
  const bars = Object.entries({ training: train, test }).flatMap(([part, counts]) =>
    Object.entries(counts ?? {}).map(([kind, rows]) => ({ name: `${part}, ${kind}`, kind, rows })),
  );
  return {
    marginLeft: 135,
    marginRight: 60,
    height: 60 + 40 * bars.length,
    y: { label: null, domain: bars.map(({ name }) => name) },
    marks: [
      Plot.barX(bars, { x: 'rows', y: 'name', fill: ({ kind }) => (kind === 'phishing' ? RED : BLUE) }),
      Plot.text(bars, { x: 'rows', y: 'name', text: ({ rows }) => formatCount(rows), textAnchor: 'start', dx: 4 }),
    ],
  };
}

export function comparison(evaluations: Evaluation[], { shortcut }: Audit): Chart {
  const dots = evaluations.flatMap(
    ({ model, accuracy, accuracyInterval, recallAt1PercentFpr, recallAtTenthPercentFpr }) => [
      { model, figure: 'Accuracy', value: accuracy, ...accuracyInterval },
      { model, figure: 'Recall at 1% FPR', value: recallAt1PercentFpr.recall, ...recallAt1PercentFpr },
      { model, figure: 'Recall at 0.1% FPR', value: recallAtTenthPercentFpr.recall, ...recallAtTenthPercentFpr },
    ],
  );
  const place = { y: 'model', fy: 'figure' };
  return {
    marginLeft: 135,
    height: 110 + 45 * evaluations.length,
    x: { ...SHARE, label: null, nice: true },
    y: { axis: null, domain: evaluations.map(({ model }) => model) },
    fy: { label: null, axis: 'left', domain: [...new Set(dots.map(({ figure }) => figure))] },
    marks: [
      Plot.frame({ strokeOpacity: 0.15 }),
      Plot.ruleX([shortcut], { x: 'accuracy', fy: () => 'Accuracy', strokeDasharray: '4 3' }),
      Plot.ruleY(dots, { ...place, x1: 'low', x2: 'high', stroke: 'model', strokeWidth: 2 }),
      Plot.dot(dots, { ...place, x: 'value', fill: 'model', r: 4 }),
    ],
  };
}

type Curves = { model: string; curve: Curve }[];

/** Every point at first, where the low false-positive rates are, then ever fewer. */
function pointsOf(curves: Curves): { model: string; recall: number; rate: number; precision: number }[] {
  return curves.flatMap(({ model, curve: { truePositives, falsePositives, positives, negatives } }) => {
    let last = { caught: -Infinity, alarms: 0 };
    return truePositives.flatMap((caught, at) => {
      const alarms = falsePositives[at];
      const isNear = caught - last.caught < positives / CURVE_POINTS && alarms <= last.alarms * 1.03;
      if (at === 0 || (isNear && at < truePositives.length - 1)) return [];
      last = { caught, alarms };
      return {
        model,
        recall: caught / positives,
        rate: Math.max(alarms, 0.5) / negatives,
        precision: caught / (caught + alarms),
      };
    });
  });
}

export function roc(curves: Curves): Chart {
  return {
    x: { type: 'log', label: 'False-positive rate', grid: true, ticks: 4, tickFormat: '~%' },
    y: { ...SHARE, label: 'Recall', domain: [0, 1] },
    marks: [Plot.line(pointsOf(curves), { x: 'rate', y: 'recall', stroke: 'model' })],
  };
}

export function precisionRecall(curves: Curves): Chart {
  return {
    x: { ...SHARE, label: 'Recall', domain: [0, 1] },
    y: { ...SHARE, label: 'Precision', nice: true },
    marks: [Plot.line(pointsOf(curves), { x: 'recall', y: 'precision', stroke: 'model' })],
  };
}

export function calibration(bins: (CalibrationBin & { model: string })[]): Chart {
  const place = { x: 'meanScore', y: 'positiveShare' };
  return {
    x: { label: 'Score', domain: [0, 1], grid: true },
    y: { ...SHARE, label: 'Phishing', domain: [0, 1] },
    marks: [
      Plot.line([0, 1], { x: Plot.identity, y: Plot.identity, strokeDasharray: '4 3', strokeWidth: 1 }),
      Plot.line(bins, { ...place, stroke: 'model', marker: 'circle' }),
    ],
  };
}

export function confusion({ confusion: counts, phishing, legitimate }: Evaluation): Chart {
  const cells = [
    { truth: 'phishing', answer: 'flagged', rows: counts.truePositives, of: phishing },
    { truth: 'phishing', answer: 'passed', rows: counts.falseNegatives, of: phishing },
    { truth: 'legitimate', answer: 'flagged', rows: counts.falsePositives, of: legitimate },
    { truth: 'legitimate', answer: 'passed', rows: counts.trueNegatives, of: legitimate },
  ];
  const place = { x: 'answer', y: 'truth' };
  return {
    marginLeft: 80,
    x: { label: null },
    y: { label: null, domain: ['phishing', 'legitimate'] },
    marks: [
      Plot.cell(cells, { ...place, fill: BLUE, fillOpacity: ({ rows, of }) => 0.05 + (0.5 * rows) / of }),
      Plot.text(cells, {
        ...place,
        text: ({ rows, of }) => `${formatCount(rows)}\n${percent(rows / of)}`,
        fontSize: 16,
        lineHeight: 1.3,
      }),
    ],
    opacity: { domain: [0, 1] },
  };
}

export function learningCurve(history: Step[], figure: 'loss' | 'accuracy'): Chart {
  const valid = figure === 'loss' ? 'validLoss' : 'validAccuracy';
  return {
    x: { label: 'Round or epoch', tickFormat: (step) => (Number.isInteger(step) ? String(step) : '') },
    y:
      figure === 'loss'
        ? { label: 'Cross-entropy', grid: true, zero: true }
        : { grid: true, label: 'Accuracy', tickFormat: '~%' },
    marks: [
      Plot.line(history, { x: 'step', y: figure, stroke: BLUE, strokeDasharray: '4 3' }),
      Plot.line(history, { x: 'step', y: valid, stroke: RED }),
    ],
  };
}

export function importance(features: Importance[]): Chart {
  const shown = features.slice(0, SHOWN_FEATURES);
  return {
    marginLeft: 195,
    x: { label: 'Mean change in score', grid: true, ticks: 3 },
    y: { label: null, domain: shown.map(({ feature }) => feature), tickFormat: (name) => name.slice(0, 26) },
    marks: [Plot.barX(shown, { x: 'change', y: 'feature', fill: BLUE })],
  };
}
