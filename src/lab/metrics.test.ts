import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRandom } from '../learn/random.js';
import * as metrics from './metrics.js';

const close = (value) => expect.closeTo(value, 12);

describe('on 2,000 rows with 63 distinct scores, as scikit-learn 1.9.1 gives them', () => {
  const labels = Array.from({ length: 2000 }, (_, i) => Number((i * 7) % 10 < 3));
  const scores = labels.map((label, i) => (((i * i * 31 + i * 17) % 41) + label * ((i * 13) % 23)) / 64);
  const curve = metrics.curveOf(scores, labels);

  it('ranks', () => {
    expect(metrics.rocAuc(curve)).toEqual(close(0.706472619047619));
    expect(metrics.averagePrecision(curve)).toEqual(close(0.6116060206582934));
    expect(metrics.recallAtFpr(curve, 0.1).recall).toEqual(close(0.36666666666666664));
    expect(metrics.recallAtFpr(curve, 0.01).recall).toEqual(close(0.31666666666666665));
  });

  it('counts', () => {
    const confusion = metrics.confusionOf(scores, labels);
    expect(confusion).toEqual({ trueNegatives: 1026, falsePositives: 374, falseNegatives: 281, truePositives: 319 });
    expect(metrics.ratesOf(confusion)).toMatchObject({
      accuracy: 0.6725,
      precision: close(0.4603174603174603),
      recall: close(0.5316666666666666),
      f1: close(0.4934261407579273),
    });
  });

  it('calibrates', () => {
    const { brier, bins } = metrics.calibrationOf(scores, labels, { bins: 4 });
    expect(brier).toEqual(close(0.194505859375));
    expect(bins[1]).toMatchObject({ positiveShare: close(0.2920353982300885), meanScore: close(0.38131452802359883) });
    expect(metrics.calibrationOf(scores, labels, { equalClasses: true }).brier).toEqual(close(0.2248475864955357));
  });
});

it('gives an AUC equal to the share of pairs in order', () => {
  const some = fc.array(fc.nat(5), { minLength: 1 });
  fc.assert(
    fc.property(some, some, (positive, negative) => {
      const wins = positive.flatMap((a) => negative.map((b) => (Math.sign(a - b) + 1) / 2));
      const curve = metrics.curveOf([...positive, ...negative], [...positive.map(() => 1), ...negative.map(() => 0)]);
      expect(metrics.rocAuc(curve)).toEqual(close(wins.reduce((a, b) => a + b) / wins.length));
    }),
  );
});

it('gives intervals that hold the true recall about 95 times in 100', () => {
  const random = createRandom(1);
  const labels = Array.from({ length: 2000 }, (_, row) => row % 2);
  // Positives score u^(1/50), so the share above the negatives' 99th percentile is 1 - 0.99^50.
  const truth = 1 - 0.99 ** 50;
  const held = Array.from({ length: 300 }, () => {
    const scores = labels.map((label) => random() ** (label ? 1 / 50 : 1));
    return metrics.recallAtFpr(metrics.curveOf(scores, labels), 0.01);
  }).filter(({ low, high }) => low <= truth && truth <= high).length;
  expect(held / 300).toBeGreaterThan(0.92);
  expect(held / 300).toBeLessThan(0.995);
});

it('admits that a few negatives say nothing about a low rate', () => {
  expect(metrics.recallAtFpr(metrics.curveOf([1, 1, 0, 0], [1, 1, 0, 0]), 0.001)).toMatchObject({ recall: 1, low: 0 });
});

it("gives SciPy's Wilson interval, and precision by Bayes' rule", () => {
  expect(metrics.wilsonInterval(8, 50)).toEqual({
    low: expect.closeTo(0.083374, 6),
    high: expect.closeTo(0.285142, 6),
  });
  expect(metrics.precisionAtBaseRate({ recall: 0.99, falsePositiveRate: 0.01 }, 0.01)).toEqual(close(0.5));
});
