import { describe, expect, it } from 'vitest';
import { accuracyOf, makeExamples } from '../../../test/support/examples.js';
import { lossOf } from '../loss.js';
import { fitBoosting } from './boosting.js';
import { boostedLogOdds } from './predict.js';
import { LEAF } from './trees.js';

const corners = ([a, b]) => a > 0.3 !== b > 0.6;
const train = makeExamples(1500, 4, corners);
const test = makeExamples(500, 4, corners, 2);

describe.each(['depth-wise', 'leaf-wise', 'symmetric'])('%s boosting', (growth) => {
  it('learns an interaction, and credits the columns that matter', async () => {
    const model = await fitBoosting(train, { growth, rounds: 40 }, { seed: 1 });
    expect(accuracyOf(boostedLogOdds(model, test.matrix), test.labels, 0)).toBeGreaterThan(0.97);
    expect(Math.min(model.gain[0], model.gain[1])).toBeGreaterThan(10 * Math.max(model.gain[2], model.gain[3]));
  });

  it('predicts from raw values what it fitted on bins, with sampled rows too', async () => {
    const steps = [];
    const options = { growth, rounds: 10, rowShare: 0.5, columnShare: 0.75 };
    const model = await fitBoosting(train, options, { seed: 1, onStep: (step) => steps.push(step) });
    expect(lossOf(boostedLogOdds(model, train.matrix), train).loss).toBeCloseTo(steps.at(-1).loss, 10);
    expect(await fitBoosting(train, options, { seed: 1 })).toEqual(model);
    expect(await fitBoosting(train, options, { seed: 2 })).not.toEqual(model);
  });

  it('keeps monotone constraints that the data breaks', async () => {
    const model = await fitBoosting(train, { growth, rounds: 20, monotone: [1, -1, 0, 0] }, { seed: 1 });
    const before = boostedLogOdds(model, test.matrix);
    for (const [column, change] of [
      [0, 0.2],
      [1, -0.2],
    ]) {
      const values = test.matrix.values.map((value, at) => (at % 4 === column ? value + change : value));
      const after = boostedLogOdds(model, { ...test.matrix, values });
      expect(after.every((value, row) => value >= before[row])).toBe(true);
      expect(after.some((value, row) => value > before[row])).toBe(true);
    }
  });
});

it('keeps to its limits on leaves and depth', async () => {
  const noise = makeExamples(1000, 3, (_, random) => random() < 0.5);
  const leaves = async (options) =>
    (await fitBoosting(noise, { rounds: 1, ...options }, { seed: 1 })).column.filter((column) => column === LEAF)
      .length;
  expect(await leaves({ maxLeaves: 7 })).toBe(7);
  expect(await leaves({ growth: 'depth-wise', maxDepth: 2, minLeafWeight: 0 })).toBe(4);
  expect(await leaves({ minLeafWeight: 200 })).toBe(1);
});

it('asks one question a level in a symmetric tree', async () => {
  const { column, threshold } = await fitBoosting(train, { growth: 'symmetric', rounds: 1, maxDepth: 3 }, { seed: 1 });
  const questions = [...column].flatMap((asked, node) => (asked === LEAF ? [] : `${asked} ${threshold[node]}`));
  expect(new Set(questions).size).toBeLessThanOrEqual(3);
  expect(questions.length).toBeGreaterThan(new Set(questions).size);
});

it('follows row weights', async () => {
  const matrix = { rows: 4, columns: 1, values: Float32Array.of(0, 0, 1, 1) };
  const weighted = { matrix, labels: Uint8Array.of(0, 1, 0, 1), weights: Float32Array.of(3, 1, 1, 4) };
  const logOdds = boostedLogOdds(await fitBoosting(weighted, { minLeafRows: 1 }, { seed: 1 }), matrix);
  expect(logOdds[0]).toBeCloseTo(Math.log(1 / 3), 2);
  expect(logOdds[2]).toBeCloseTo(Math.log(4), 2);
});

it('separates missing, infinite and neighbouring values', async () => {
  const values = Float32Array.of(Number.NaN, 1, 1 + 2 ** -23, 2, Infinity);
  const examples = { matrix: { rows: 5, columns: 1, values }, labels: Uint8Array.of(1, 0, 1, 0, 1) };
  const model = await fitBoosting(examples, { minLeafRows: 1 }, { seed: 1 });
  expect(accuracyOf(boostedLogOdds(model, examples.matrix), examples.labels, 0)).toBe(1);
});

it('stops early and keeps the best round', async () => {
  const noisy = ([a], random) => random() < a;
  const valid = makeExamples(300, 4, noisy, 2);
  const losses = [];
  const context = { seed: 1, valid, onStep: ({ validLoss }) => losses.push(validLoss) };
  const model = await fitBoosting(makeExamples(500, 4, noisy), { rounds: 500, patience: 5 }, context);
  expect(losses).toHaveLength(model.roots.length + 5);
  expect(lossOf(boostedLogOdds(model, valid.matrix), valid).loss).toBeCloseTo(Math.min(...losses), 10);
});

it('returns the trees so far once aborted', async () => {
  const abort = new AbortController();
  const onStep = ({ step }) => step === 3 && abort.abort();
  expect((await fitBoosting(train, {}, { seed: 1, signal: abort.signal, onStep })).roots).toHaveLength(3);
});

it('does not overshoot on a leaf that the first guess is confidently wrong about', async () => {
  // Of the rows with a 1, half are positive; overall, one in a thousand is.
  const matrix = { rows: 3, columns: 1, values: Float32Array.of(0, 1, 1) };
  const rare = { matrix, labels: Uint8Array.of(0, 0, 1), weights: Float32Array.of(100_000, 100, 100) };
  const model = await fitBoosting(rare, { rounds: 60, minLeafRows: 0 }, { seed: 1 });
  expect(boostedLogOdds(model, matrix)[2]).toBeCloseTo(0, 1);
});
