import { daoa } from '../learn/tuning/daoa.js';
import { gridSearch, randomSearch } from '../learn/tuning/search.js';
import type { Dimension } from '../learn/tuning/space.js';
import type { SEARCHES } from './choices.js';
import type { LearnerEntry } from './learners.js';
import { SETTING_RANGES, type SettingName, type Settings } from './settings.js';

export interface Tuning {
  search: (typeof SEARCHES)[number];
  /** For `random` and `daoa`. A grid is tried whole. */
  trials: number;
}

/** Calls `lossWith` for each trial. What `fixed` sets is not searched. */
export async function tune(
  grid: LearnerEntry['grid'],
  fixed: Settings,
  { search, trials }: Tuning,
  seed: number,
  lossWith: (settings: Settings) => Promise<number>,
): Promise<void> {
  const free = Object.entries(grid).filter(([name]) => !(name in fixed)) as [SettingName, number[]][];
  const objective = (settings: object): Promise<number> => lossWith({ ...settings, ...fixed });
  const space = Object.fromEntries(free.map(([name, values]) => [name, dimensionOf(name, values)]));
  if (search === 'grid') await gridSearch(Object.fromEntries(free), objective);
  else await (search === 'daoa' ? daoa : randomSearch)(space, objective, { trials, seed });
}

function dimensionOf(name: SettingName, values: number[]): Dimension {
  return SETTING_RANGES[name].isWhole ? values : { low: Math.min(...values), high: Math.max(...values), log: true };
}
