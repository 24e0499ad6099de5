import { expect, it } from 'vitest';
import { daoa } from './daoa.js';
import { gridSearch, randomSearch } from './search.js';

const range = { low: -5, high: 5 };
const space = { x: range, y: range, z: range };
const bowl = ({ x, y, z }) => (x - 1) ** 2 + (y + 2) ** 2 + (z - 3) ** 2;

it('tries each combination of a grid once', async () => {
  const { best, trials } = await gridSearch({ x: [0, 1, 2], y: [-2, 0], z: [3] }, bowl);
  expect(new Set(trials.map(({ settings }) => JSON.stringify(settings))).size).toBe(6);
  expect(best).toEqual({ settings: { x: 1, y: -2, z: 3 }, loss: 0 });
});

it('spreads a logarithmic range evenly over its decades', async () => {
  const { trials } = await randomSearch({ rate: { low: 1e-4, high: 1, log: true } }, () => 0, {
    trials: 1000,
    seed: 1,
  });
  expect(trials.filter(({ settings }) => settings.rate < 0.01).length / 1000).toBeCloseTo(0.5, 1);
});

it.each([randomSearch, daoa])(
  '%o is seeded, keeps to its budget and bounds, and fits no settings twice',
  async (search) => {
    const result = await search(space, bowl, { trials: 50, seed: 1 });
    expect(result).toEqual(await search(space, bowl, { trials: 50, seed: 1 }));
    expect(result.trials).toHaveLength(50);
    expect(
      result.trials.flatMap(({ settings }) => Object.values(settings)).every((value) => Math.abs(value) <= 5),
    ).toBe(true);
    expect(result.best.loss).toBe(Math.min(...result.trials.map(({ loss }) => loss)));

    let calls = 0;
    await search({ units: [8, 16] }, () => calls++, { trials: 30, seed: 1 });
    expect(calls).toBe(2);
  },
);

it('DAOA closes in on a minimum inside the bounds, nearer than random search', async () => {
  let wins = 0;
  for (let seed = 0; seed < 10; seed++) {
    const [ours, random] = await Promise.all(
      [daoa, randomSearch].map((search) => search(space, bowl, { trials: 400, seed })),
    );
    expect(ours.best.loss).toBeLessThan(0.5);
    if (ours.best.loss < random.best.loss) wins++;
  }
  expect(wins).toBeGreaterThanOrEqual(8);
});

it('never prefers a trial that failed', async () => {
  expect((await gridSearch({ x: [Number.NaN, 2, Number.NaN] }, ({ x }) => x)).best.loss).toBe(2);
});
