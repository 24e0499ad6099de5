/** A list of choices, or a range of numbers. With `log`, each tenfold step gets an equal share of the search. */
export type Dimension = readonly unknown[] | { low: number; high: number; log?: boolean };

export type Space = Record<string, Dimension>;

export type Settings<Of extends Space> = {
  [Name in keyof Of]: Of[Name] extends readonly (infer Choice)[] ? Choice : number;
};

/** Lower is better. */
export type Objective<Of extends Space> = (settings: Settings<Of>) => number | Promise<number>;

export interface Trial<Of extends Space> {
  settings: Settings<Of>;
  loss: number;
}

export interface Search<Of extends Space> {
  best: Trial<Of>;
  /** In the order tried. */
  trials: Trial<Of>[];
}

function valueAt(dimension: Dimension, position: number): unknown {
  if (!('low' in dimension)) return dimension[Math.min(Math.floor(position * dimension.length), dimension.length - 1)];
  const { low, high, log } = dimension;
  return log ? low * (high / low) ** position : low + (high - low) * position;
}

/** Every search moves in the unit cube, with a coordinate from 0 to 1 for each dimension. */
export class Trials<Of extends Space> {
  private readonly trials: Trial<Of>[] = [];
  private readonly losses = new Map<string, number>();
  private best?: Trial<Of>;
  bestPoint: number[] = [];

  constructor(
    private readonly space: Of,
    private readonly objective: Objective<Of>,
  ) {}

  async try(point: number[]): Promise<void> {
    const entries = Object.entries(this.space).map(([name, dimension], axis) => [
      name,
      valueAt(dimension, point[axis]),
    ]);
    const settings = Object.fromEntries(entries) as Settings<Of>;
    const key = JSON.stringify(settings);
    const trial = { settings, loss: this.losses.get(key) ?? (await this.objective(settings)) };
    this.losses.set(key, trial.loss);
    this.trials.push(trial);
    if (!this.best || trial.loss < this.best.loss || Number.isNaN(this.best.loss)) {
      this.best = trial;
      this.bestPoint = point;
    }
  }

  get result(): Search<Of> {
    if (!this.best) throw new RangeError('A search needs at least one trial.');
    return { best: this.best, trials: this.trials };
  }
}
