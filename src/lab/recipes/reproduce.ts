import { PhishsieveError } from '../../error.js';
import type { Step } from '../../learn/learner.js';
import { stratifiedFolds } from '../../learn/splits.js';
import { classCounts, type Dataset, findRepeats, sampleOf, subset } from '../dataset.js';
import { meanAndDeviation } from '../metrics.js';
import { readDataset } from '../read-dataset.js';
import { findShortcut } from '../shortcut.js';
import { attentionGru } from './attention-gru.js';
import { type Answers, type Finding, type Study, testFigures } from './findings.js';
import { hybrid } from './hybrid.js';
import { lstm } from './lstm.js';
import type { Method } from './methods.js';
import type { Contender, Limits, Recipe, Scorer } from './recipe.js';
import { findSource } from './sources.js';
import { tabularMlp } from './tabular-mlp.js';
import { trafficFigures } from './traffic.js';
import { urlMlp } from './url-mlp.js';
import { voting } from './voting.js';

export const RECIPES: Record<Method, Recipe> = {
  'url-mlp': urlMlp,
  voting,
  'tabular-mlp': tabularMlp,
  lstm,
  'attention-gru': attentionGru,
  hybrid,
};

export interface ReproduceOptions {
  /** The folder that holds the data sets. */
  data: string;
  full?: boolean;
  /** These replace the recipe's own. */
  limits?: Partial<Limits>;
  seed?: number;
  /** Labelled URLs from elsewhere, for the models that need only a URL. */
  traffic?: Dataset;
  /** Hears what is being done, as in "forest, run 2 of 5". */
  onProgress?: (status: string) => void;
}

interface Run {
  train: Dataset;
  test: Dataset;
  seed: number;
}

const FOLDS = 5;
const FEWEST_PER_CLASS = 20;
const UNLIMITED: Limits = { rows: Infinity, runs: FOLDS, epochs: 0, trials: 0 };

/**
 * Runs one published method, and gives each model's finding as soon as it is known.
 *
 * @example
 * for await (const { model, accuracy } of reproduce('voting', { data: 'papers' })) console.log(model, accuracy);
 */
export async function* reproduce(method: Method, options: ReproduceOptions): AsyncGenerator<Finding> {
  const { full = false, seed = 1, onProgress } = options;
  const recipe = RECIPES[method];
  const lifted = { ...UNLIMITED, ...recipe.full };
  const limits = { ...lifted, ...(!full && recipe.capped), ...options.limits };
  onProgress?.('reading the data');
  const { whole, files, leftOut } = await load(recipe, options.data);
  const data = sampleOf(whole, limits.rows);
  const counts = classCounts(data);
  if (Math.min(counts.phishing, counts.legitimate) < FEWEST_PER_CLASS) {
    throw new PhishsieveError(
      'too-few-rows',
      `${data.name} gives ${counts.phishing} phishing and ${counts.legitimate} legitimate rows, and each class needs ${FEWEST_PER_CLASS}.`,
    );
  }

  const runs = runsOf(data, recipe.repeat, limits.runs, seed);
  const shortcuts = runs.map(({ train, test }) => findShortcut(train, test));
  const study: Study = {
    method,
    data: { files, ...counts, columns: data.columns.size, leftOut },
    protocol: `stratified 80:20, ${recipe.repeat === 'folds' ? `each run on one of ${FOLDS} folds` : 'each run with another seed'}`,
    caps: capsOf({ ...limits, rows: data.labels.length }, { ...lifted, rows: whole.labels.length }),
    shortcut: { ...shortcuts[0], accuracy: meanAndDeviation(shortcuts.map(({ accuracy }) => accuracy)).mean },
  };
  const onStep = (): void => onProgress?.('tuning');
  for (const contender of await recipe.contenders({ limits, isFull: full, train: runs[0].train, seed, onStep })) {
    const traffic = recipe.columns ? undefined : options.traffic;
    yield { ...(await measure(contender, runs.slice(0, contender.runs), traffic, onProgress)), ...study };
  }
}

async function load(recipe: Recipe, folder: string): Promise<{ whole: Dataset; files: string[]; leftOut: number }> {
  const { files, phishingLabel, open } = await findSource(recipe.source, folder);
  let skipped = 0;
  const read = await readDataset(await open(), {
    columns: recipe.columns,
    needsUrl: true,
    phishingLabels: phishingLabel ? [phishingLabel] : undefined,
    onSkip: () => skipped++,
  });
  const { distinct, repeated, conflicting } = findRepeats(read);
  return { whole: subset(read, distinct), files, leftOut: skipped + repeated + conflicting };
}

function runsOf(data: Dataset, repeat: Recipe['repeat'], count: number, seed: number): Run[] {
  const splits = stratifiedFolds(data.labels, FOLDS, seed)
    .slice(0, repeat === 'folds' ? count : 1)
    .map(({ train, test }) => ({ train: subset(data, train), test: subset(data, test) }));
  return Array.from({ length: count }, (_, run) => ({ ...splits[run % splits.length], seed: seed + run }));
}

function capsOf(used: Limits, lifted: Limits): string[] {
  const names = Object.keys(used) as (keyof Limits)[];
  return names.filter((name) => used[name] < lifted[name]).map((name) => `${used[name]} of ${lifted[name]} ${name}`);
}

async function measure(
  contender: Contender,
  runs: Run[],
  traffic: Dataset | undefined,
  onProgress: ReproduceOptions['onProgress'],
): Promise<Omit<Finding, keyof Study>> {
  const { model, claimed } = contender;
  const started = process.cpuUsage();
  const answers: Answers[] = [];
  const history: Step[] = [];
  let first: Scorer | undefined;
  for (const [index, { train, test, seed }] of runs.entries()) {
    const status = `${model}, run ${index + 1} of ${runs.length}`;
    onProgress?.(status);
    const score = await contender.fit(train, {
      seed,
      onStep(step) {
        if (index === 0 && step.validLoss !== undefined) history.push(step);
        onProgress?.(`${status}, step ${step.step} of ${step.steps}, loss ${step.loss.toFixed(4)}`);
      },
    });
    answers.push({ scores: score(test), labels: test.labels });
    first ??= score;
  }
  const { user, system } = process.cpuUsage(started);
  return {
    model,
    claimed,
    ...testFigures(answers),
    traffic: traffic && first && trafficFigures(first(traffic), traffic),
    seconds: (user + system) / 1e6 / runs.length,
    notes: contender.notes ?? [],
    history: history.length > 0 ? history : undefined,
  };
}
