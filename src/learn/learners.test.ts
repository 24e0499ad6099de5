import { describe, expect, it } from 'vitest';
import { accuracyOf, makeExamples } from '../../test/support/examples.js';
import { columnOf, countPositives } from './data.js';
import { fitLogistic } from './logistic.js';
import { predictorOf } from './predict.js';
import { prepared } from './prepare.js';
import { fitAdaBoost } from './trees/adaboost.js';
import { fitForest } from './trees/forest.js';
import { countVotes, voting } from './voting.js';

const learnerOf = (fitter, options) => (train, context) => fitter(train, { ...options }, context);
const slanted = ([a, b]) => a + b > 1;
const train = makeExamples(800, 4, slanted);
const test = makeExamples(400, 4, slanted, 2);

describe.each([
  ['logistic regression', learnerOf(fitLogistic)],
  ['a forest', learnerOf(fitForest, { trees: 30 })],
  ['AdaBoost', learnerOf(fitAdaBoost)],
  ['a vote', voting('hard', [learnerOf(fitLogistic), learnerOf(fitAdaBoost)])],
])('%s', (_, learner) => {
  it('learns, and the same again from the same seed', async () => {
    const model = await learner(train, { seed: 1 });
    expect(accuracyOf((await predictorOf(model))(test), test.labels)).toBeGreaterThan(0.93);
    expect(await learner(train, { seed: 1 })).toEqual(model);
  });

  it('follows row weights', async () => {
    const noise = makeExamples(400, 1, (_, random) => random() < 0.5);
    noise.matrix.values.fill(0);
    const weights = Float32Array.from(noise.labels, (label) => (label ? 9 : 1));
    const [probability] = (await predictorOf(await learner({ ...noise, weights }, { seed: 1 })))(noise);
    expect(probability).toBeGreaterThan(0.85);
  });

  it('still gives a model when aborted at once', async () => {
    const model = await learner(train, { seed: 1, signal: AbortSignal.abort() });
    expect((await predictorOf(model))(test).every(Number.isFinite)).toBe(true);
    expect(model).not.toEqual(await learner(train, { seed: 1 }));
  });
});

it('finds the coefficients that made the data', async () => {
  const drawn = makeExamples(20_000, 2, ([a, b], random) => random() < 1 / (1 + Math.exp(1 - 4 * a + 2 * b)));
  const { coefficients, bias } = await fitLogistic(drawn, { l2: 0 }, { seed: 1 });
  expect([...coefficients, bias].map((value) => Math.round(value * 2) / 2)).toEqual([4, -2, -1]);
});

it('counts hard votes, and leaves a tie to the soft vote', () => {
  const isPositive = (vote, ...members) =>
    countVotes(
      vote,
      members.map((value) => Float64Array.of(value)),
    )[0] >= 0.5;
  expect([isPositive('hard', 0.6, 0.6, 0), isPositive('soft', 0.6, 0.6, 0)]).toEqual([true, false]);
  expect([isPositive('hard', 0.9, 0.4), isPositive('hard', 0.6, 0.1)]).toEqual([true, false]);
});

describe('preparation', () => {
  async function seenBy(preparation, examples, valid) {
    const spy = async (train, context) => ({ type: 'spy', train, valid: context.valid });
    return (await prepared(spy, preparation)(examples, { seed: 1, valid })).model;
  }
  const single = (...values) => ({
    matrix: { rows: values.length, columns: 1, values: Float32Array.from(values) },
    labels: Uint8Array.from(values, (_, row) => Number(row === 0)),
  });

  it('fills in and scales by the training rows alone', async () => {
    const { train, valid } = await seenBy({ scale: 'min-max' }, single(2, 4, Number.NaN, 10), single(18, Infinity));
    expect([...train.matrix.values, ...valid.matrix.values]).toEqual([0, 0.25, 0.25, 1, 2, 0.25]);
    expect([...(await seenBy({ scale: 'standard' }, single(1, 5))).train.matrix.values]).toEqual([-1, 1]);
    expect([...(await seenBy({ scale: 'standard' }, single(7, 7))).train.matrix.values]).toEqual([0, 0]);
  });

  it('oversamples the training rows alone', async () => {
    const { train, valid } = await seenBy({ oversample: true }, single(9, 1, 2, 3), single(9, 1, 2));
    expect([...train.matrix.values]).toEqual([9, 1, 2, 3, 9, 9]);
    expect([countPositives(train.labels), valid.labels.length]).toEqual([3, 3]);
  });

  it('selects the columns that matter', async () => {
    const examples = makeExamples(500, 8, (row) => row[2] + row[5] > 1);
    const { matrix } = (await seenBy({ select: 2 }, examples)).train;
    expect([columnOf(matrix, 0), columnOf(matrix, 1)]).toEqual([2, 5].map((at) => columnOf(examples.matrix, at)));
  });
});
