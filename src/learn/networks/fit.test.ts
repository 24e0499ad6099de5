import { describe, expect, it } from 'vitest';
import { decodeContainer, encodeContainer } from '../../container.js';
import { createMatrix } from '../data.js';
import { logit } from '../logit.js';
import { lossOf } from '../loss.js';
import { createRandom, pick } from '../random.js';
import { parametersOf } from './architecture.js';
import { planBatches } from './batches.js';
import { graphOf, logOddsInBatches } from './graph.js';
import { attentionGru, fusion, lstm, mlp, network } from './learners.js';
import { networkPredictor } from './predict.js';
import { startingValues, vectorOf, viewsOf } from './weights.js';

/** Each input tells the label: the columns by XOR, the text and the tokens by the order of a pair. */
function examples(rows, seed) {
  const random = createRandom(seed);
  const labels = Uint8Array.from({ length: rows }, () => Number(random() < 0.5));
  const matrix = createMatrix(rows, 2);
  const filler = () => Array.from({ length: Math.floor(random() * 3) }, () => pick('xyé', random)).join('');
  const texts = Array.from(labels, (label) => filler() + (label ? 'ab' : 'ba') + filler());
  labels.forEach((label, row) => {
    const sign = random() < 0.5 ? 1 : -1;
    matrix.values.set([sign * (0.2 + random()), (label ? sign : -sign) * (0.2 + random())], 2 * row);
  });
  return { matrix, labels, texts, sequences: { page: texts.map((text) => [...text].map((c) => c.charCodeAt(0))) } };
}

const train = examples(250, 1);
const test = examples(100, 2);
const quick = { epochs: 8, batchSize: 32, learningRate: 0.03 };
const small = { ...quick, maxLength: 6, embedding: 4, units: 8, dropout: 0.1 };
const page = { tokens: { name: 'page', vocabulary: 301 }, maxLength: 6, embedding: 4 };
const pageReader = { kind: 'convolution', ...page, filters: 8, width: 2 };
const layers = [{ units: 16, batchNorm: true, dropout: 0.1 }, { units: 8 }];
const scoreOf = (model, rows) => lossOf(networkPredictor(model)(rows).map(logit), rows);

describe.each([
  ['MLP', mlp({ ...quick, layers })],
  ['LSTM with a wide embedding', lstm({ ...small, embedding: 68 })],
  ['stacked bidirectional LSTM', lstm({ ...small, bidirectional: true, layers: 2 })],
  ['attention GRU', attentionGru({ ...small, heads: 2 })],
  ['fusion', fusion({ ...quick, maxLength: 6 })],
  ['CNN over tokens', network(() => ({ branches: [pageReader], head: [] }), { ...quick, anneal: true })],
])('%s', (_, learner) => {
  it('learns, and once saved and loaded predicts as its training graph does', async () => {
    const model = await learner(train, { seed: 1 });
    expect(scoreOf(model, test).accuracy).toBeGreaterThan(0.95);

    const loaded = decodeContainer(encodeContainer({ kind: 'network', version: 1, content: model }), 'It').content;
    const odd = {
      ...test,
      texts: test.texts.with(0, '').with(1, 'ab'.repeat(50)),
      sequences: { page: test.sequences.page.with(0, []) },
    };
    const plain = networkPredictor(loaded)(odd);
    logOddsInBatches(model, odd).forEach((logOdds, row) => {
      expect(logit(plain[row])).toBeCloseTo(Math.max(-27.631, Math.min(logOdds, 27.631)), 2);
    });
  });
});

describe('the training loop', () => {
  const noisy = { ...test, labels: test.labels.map((label, row) => (row % 3 ? label : 1 - label)) };

  it('gives the same weights for a seed, and others for another', async () => {
    const fitted = (seed) => mlp({ ...quick, epochs: 1, layers })(train, { seed });
    expect(await fitted(1)).toEqual(await fitted(1));
    expect(await fitted(1)).not.toEqual(await fitted(2));
  });

  it('stops early and keeps the best epoch', async () => {
    const losses = [];
    const onStep = (step) => losses.push(step.validLoss);
    const model = await mlp({ ...quick, epochs: 50, patience: 3, layers })(train, { seed: 1, valid: noisy, onStep });
    expect(losses.length).toBe(losses.indexOf(Math.min(...losses)) + 4);
    expect(scoreOf(model, noisy).loss).toBeCloseTo(Math.min(...losses), 4);
  });

  it('keeps the best epoch when a timer interrupts it', async () => {
    const losses = [];
    const stop = new AbortController();
    const onStep = (step) => losses.push(step.validLoss) === 5 && setTimeout(() => stop.abort());
    const endless = mlp({ ...quick, epochs: 1e9, patience: 1e9, layers });
    const model = await endless(train, { seed: 1, valid: noisy, onStep, signal: stop.signal });
    expect(scoreOf(model, noisy).loss).toBeCloseTo(Math.min(...losses), 4);
  });

  it('weighs rows', async () => {
    const blank = { matrix: createMatrix(250, 2), labels: Uint8Array.from({ length: 250 }, (_, row) => row % 2) };
    const weights = Float32Array.from(blank.labels, (label) => (label ? 400 : 100));
    const model = await mlp({ ...quick, epochs: 30, anneal: true, layers: [] })({ ...blank, weights }, { seed: 1 });
    expect(networkPredictor(model)(blank)[0]).toBeCloseTo(0.8, 1);
  });

  it('learns to do without an input that is sometimes dropped', async () => {
    const branches = [
      { ...pageReader, inputDropout: 0.4 },
      { kind: 'features', columns: 2, layers: [{ units: 16 }], inputDropout: 0.4 },
    ];
    const model = await network(() => ({ branches, head: [] }), { ...quick, epochs: 15 })(train, { seed: 1 });
    expect(scoreOf(model, { ...test, sequences: undefined }).accuracy).toBeGreaterThan(0.95);
    expect(scoreOf(model, { ...test, matrix: createMatrix(100, 2) }).accuracy).toBeGreaterThan(0.95);
  });

  it('says why it cannot fit', async () => {
    const matrix = { ...train.matrix, values: train.matrix.values.with(3, Number.NaN) };
    await expect(mlp({ ...quick, layers })({ ...train, matrix }, { seed: 1 })).rejects.toThrow(/missing values/);
    await expect(lstm(small)({ ...train, texts: undefined }, { seed: 1 })).rejects.toThrow(/reads text/);
    await expect(attentionGru({ ...small, heads: 3 })(train, { seed: 1 })).rejects.toThrow(/3 heads/);
  });

  it('holds no more memory after many epochs than after a few', async () => {
    const sizes = [];
    // WebAssembly's memory counts as external. Buffers that await collection are taken off.
    const onStep = () => sizes.push(process.memoryUsage().external - process.memoryUsage().arrayBuffers);
    await mlp({ epochs: 40, patience: 40, batchSize: 32 })(train, { seed: 1, valid: test, onStep });
    expect(Math.min(...sizes.slice(-10)) - Math.max(...sizes.slice(0, 10))).toBeLessThan(1e6);
  });
});

it("has the gradient of the plain predictor's loss", () => {
  const reader = { kind: 'recurrent', maxLength: 4, embedding: 4, units: 4, layers: 1, bidirectional: true };
  const branches = [pageReader, { ...reader, cell: 'lstm' }, { ...reader, cell: 'gru', heads: 2 }];
  const architecture = { branches, head: [] };
  const parameters = parametersOf(architecture);
  const random = createRandom(3);
  const vector = vectorOf(parameters, (parameter) => startingValues(parameter, random));
  const model = { type: 'network', architecture, weights: viewsOf(parameters, vector) };
  const rows = examples(8, 4);
  const [batch] = planBatches(architecture, rows, 8)();
  const shares = new Float32Array(8).fill(1 / 8);
  const { gradients } = graphOf(architecture).differentiate(
    vector,
    rows,
    batch,
    Float32Array.from(rows.labels),
    shares,
    random,
  );
  for (const { name } of parameters) {
    const sizes = gradients[name].map(Math.abs);
    const at = sizes.indexOf(Math.max(...sizes));
    const lossAfter = (move) => {
      model.weights[name][at] += move;
      return scoreOf(model, rows).loss;
    };
    expect((lossAfter(0.001) - lossAfter(-0.002)) / 0.002, name).toBeCloseTo(gradients[name][at], 3);
    lossAfter(0.001);
  }
});

it('deals every row once, in batches no shorter than their rows', () => {
  const texts = Array.from({ length: 500 }, (_, row) => 'x'.repeat(row % 70));
  const architecture = { branches: [{ kind: 'recurrent', maxLength: 96 }], head: [] };
  const batches = planBatches(architecture, { matrix: createMatrix(500, 0), texts }, 4)(createRandom(1));
  expect(batches.flatMap(({ rows, count }) => rows.slice(0, count)).sort((a, b) => a - b)).toEqual([...texts.keys()]);
  expect(batches.every(({ rows, length }) => rows.every((row) => texts[row].length <= length))).toBe(true);
  expect(new Set(batches.map(({ length }) => length)).size).toBeGreaterThan(2);
});
