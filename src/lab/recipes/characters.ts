/** What the two papers on character models share. */
import type { Examples } from '../../learn/data.js';
import type { Learner } from '../../learn/learner.js';
import { sampleOf } from '../dataset.js';
import { baseline, examplesOf, readFeatures, readTexts } from './contenders.js';
import type { Contender, RunContext, Setting } from './recipe.js';

const TUNING_ROWS = 1600;
const TUNING_EPOCHS = 2;
const TUNING_LENGTH = 48;

/** Trials fit on `examples` with `sizes`, which under the caps are far below the final model's. */
export function tuningScale({ train, limits, isFull }: Setting): {
  examples: Examples;
  sizes: { epochs: number; maxLength?: number };
  description: string;
} {
  const examples = examplesOf(readTexts, isFull ? train : sampleOf(train, TUNING_ROWS));
  const sizes = isFull
    ? { epochs: limits.epochs }
    : { epochs: Math.min(limits.epochs, TUNING_EPOCHS), maxLength: TUNING_LENGTH };
  const cut = isFull ? '' : ` and the first ${TUNING_LENGTH} characters`;
  return { examples, sizes, description: `${examples.labels.length} training rows, for ${sizes.epochs} epochs${cut}` };
}

/** The lowest validation loss that fitting reaches, which is that of the weights it keeps. */
export async function validationLoss(
  learner: Learner,
  train: Examples,
  valid: Examples,
  { seed, onStep }: RunContext,
): Promise<number> {
  let lowest = Infinity;
  await learner(train, {
    seed,
    valid,
    onStep(step) {
      lowest = Math.min(lowest, step.validLoss ?? Infinity);
      onStep?.(step);
    },
  });
  return lowest;
}

export const describeSettings = (settings: Record<string, number>): string =>
  Object.entries(settings)
    .map(([name, value]) => `${name} ${Number(value.toPrecision(3))}`)
    .join(', ');

export function cloudBaselines(): Contender[] {
  const read = readFeatures('cloud');
  return (['forest', 'logistic'] as const).map((name) => ({
    ...baseline(name, read),
    model: `${name}, cloud features`,
  }));
}
