import { PhishsieveError } from '../error.js';
import { type Split, stratifiedFolds, stratifiedSplit, timeSplit } from '../learn/splits.js';
import type { SPLITS } from './choices.js';
import { classCounts, type Dataset, subset } from './dataset.js';

export interface Splitting {
  /** `site` keeps each site on one side; `stratified` ignores sites; `time` holds out the latest rows. */
  split: (typeof SPLITS)[number];
  seed: number;
}

/** Of each class, so that the training, validation and test parts can each have some. */
const MIN_CLASS_ROWS = 10;

const ADVICE: Record<Splitting['split'], string> = {
  site: 'Add rows from more sites, or use --split stratified.',
  stratified: 'Add more rows.',
  time: 'Both classes need both early and late dates. Or use --split site.',
};

export function requireEnoughRows(data: Dataset): void {
  const { phishing, legitimate } = classCounts(data);
  if (Math.min(phishing, legitimate) >= MIN_CLASS_ROWS) return;
  throw new PhishsieveError(
    'too-few-rows',
    `${data.name} has too few rows to train on: ${phishing} phishing and ${legitimate} legitimate, once cleaned. At least ${MIN_CLASS_ROWS} of each are needed.`,
  );
}

/** The rows that are kept, and about `share` of them held out. */
export function holdOut(data: Dataset, share: number, { split, seed }: Splitting): [Dataset, Dataset] {
  if (split === 'time' && !data.times)
    throw new PhishsieveError('invalid-option', 'A split by time needs --time-column.');
  const rows =
    split === 'time' && data.times
      ? timeSplit(data.times, share)
      : stratifiedSplit(data.labels, share, seed, groupsOf(data, split));
  requireBothClasses(data, rows, split);
  return [subset(data, rows.train), subset(data, rows.test)];
}

export function foldsOf(data: Dataset, count: number, { split, seed }: Splitting): Split[] {
  if (split === 'time')
    throw new PhishsieveError(
      'invalid-option',
      'Folds would train on the future: use --folds or a split by time, not both.',
    );
  const folds = stratifiedFolds(data.labels, count, seed, groupsOf(data, split));
  for (const fold of folds) requireBothClasses(data, fold, split);
  return folds;
}

const groupsOf = (data: Dataset, split: Splitting['split']): string[] | undefined =>
  split === 'site' ? data.sites : undefined;

function requireBothClasses({ name, labels }: Dataset, { train, test }: Split, split: Splitting['split']): void {
  for (const [label, kind] of ['legitimate', 'phishing'].entries()) {
    if ([train, test].every((rows) => rows.some((row) => labels[row] === label))) continue;
    throw new PhishsieveError(
      'too-few-rows',
      `The ${split} split of ${name} leaves a part with no ${kind} rows. ${ADVICE[split]}`,
    );
  }
}
