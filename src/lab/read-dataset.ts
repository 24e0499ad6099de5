import { PhishsieveError } from '../error.js';
import { indices } from '../learn/data.js';
import type { Column } from '../learn/encoding.js';
import { findUrlColumn, listOf, requireColumn } from '../table/columns.js';
import { wordsOf } from '../table/links.js';
import type { Row, Table } from '../table/table.js';
import { unwrap } from '../url/unwrap.js';
import { type DecimalMark, decimalMarkOf, numberIn, timeIn } from './cells.js';
import { type Dataset, subset } from './dataset.js';
import { findLabelColumn, type LabelOptions, labelKey, meaningsOf } from './labels.js';

export interface ReadOptions extends LabelOptions {
  urlColumn?: string;
  labelColumn?: string;
  timeColumn?: string;
  /** The ready-made features to read. `all` is every column but the URL, the label, the time and row numbers. */
  columns?: readonly string[] | 'all';
  /** Leave out rows without a web link. By default, when no `columns` are read. */
  needsUrl?: boolean;
  /** Columns by which to break the figures down. */
  groups?: readonly string[];
  /** Hears of each row that is left out, with why, as in "has no label". */
  onSkip?: (line: number, problem: string) => void;
}

/** Just under what one JavaScript `Map` can hold. */
const MAX_ROWS = 16_000_000;
const ROW_NUMBER = /^(?:index|unnamed \d+|row|(?:.* )?id)$/;
const MOSTLY = 0.9;

/**
 * Reads labelled rows. The URL and label columns are found by name unless `options` name them.
 *
 * @example
 * const data = await readDataset(await openTable('links.csv.gz'), { phishingLabels: ['1'] });
 */
export async function readDataset(table: Table, options: ReadOptions = {}): Promise<Dataset> {
  if (table.sample.length === 0) throw new PhishsieveError('too-few-rows', `${table.name} has no rows.`);
  const plan = planColumns(table, options);
  const rows = new Collector(table, plan);
  let firstSkip = '';
  const skip = (line: number, problem: string): void => {
    firstSkip ||= ` Line ${line} ${problem}.`;
    options.onSkip?.(line, problem);
  };
  for await (const batch of table.batches) {
    for (const row of batch) {
      const problem = row.problem ?? rows.add(row);
      if (problem) skip(row.line, problem);
    }
    if (rows.labelKeys.length > MAX_ROWS) {
      throw new PhishsieveError('too-many-rows', `${table.name} has more than ${MAX_ROWS} rows. Use a sample of it.`);
    }
  }
  const { labelKeys } = rows;
  if (labelKeys.length === 0)
    throw new PhishsieveError('too-few-rows', `${table.name} has no usable rows.${firstSkip}`);

  const subject = `The column "${table.columns[plan.label]}" of ${table.name}`;
  const meanings = meaningsOf([...new Set(labelKeys)], options, subject);
  const data = rows.finish(Uint8Array.from(labelKeys, (key) => meanings.get(key) ?? 0));
  const known = indices(labelKeys.length).filter((row) => {
    if (!meanings.has(labelKeys[row])) skip(data.lines[row], `has the unknown label ${listOf([labelKeys[row]])}`);
    return meanings.has(labelKeys[row]);
  });
  return known.length < labelKeys.length ? subset(data, known) : data;
}

interface NamedColumn {
  name: string;
  at: number;
}

interface Plan {
  label: number;
  url?: number;
  time?: number;
  needsUrl: boolean;
  features: NamedColumn[];
  groups: NamedColumn[];
}

function planColumns(table: Table, options: ReadOptions): Plan {
  const given = (name?: string): number | undefined => (name === undefined ? undefined : requireColumn(table, name));
  const named = (name: string): NamedColumn => ({ name, at: requireColumn(table, name) });
  const { columns = [], needsUrl = columns.length === 0 } = options;
  const label = given(options.labelColumn) ?? findLabelColumn(table);
  const url = given(options.urlColumn) ?? urlColumnOf(table);
  const time = given(options.timeColumn);
  if (needsUrl && url === undefined) throw noUrlColumn(table);
  // pandas leaves the header of its row numbers empty.
  const isRowNumber = ({ name, at }: NamedColumn): boolean =>
    ROW_NUMBER.test(wordsOf(name)) || (table.hasHeader && at === 0 && name === 'column 1');
  const features =
    columns === 'all'
      ? table.columns.map(named).filter((column) => ![label, url, time].includes(column.at) && !isRowNumber(column))
      : [...new Set(columns)].map(named);
  if (features.some(({ at }) => at === label)) {
    throw new PhishsieveError(
      'invalid-option',
      `"${table.columns[label]}" holds the labels, so it cannot be a feature.`,
    );
  }
  const twice = features.find(({ name }, index) => features.findIndex((other) => other.name === name) < index);
  if (twice)
    throw new PhishsieveError('column-ambiguous', `${table.name} has the column "${twice.name}" twice. Rename one.`);
  return { label, url, time, needsUrl, features, groups: options.groups?.map(named) ?? [] };
}

export function noUrlColumn({ name, columns }: Table): PhishsieveError {
  return new PhishsieveError(
    'column-missing',
    `${name} has no column of URLs. Name it with --url-column. It has ${listOf(columns)}.`,
  );
}

export function urlColumnOf(table: Table): number | undefined {
  try {
    return findUrlColumn(table);
  } catch (cause) {
    if (!(cause instanceof PhishsieveError)) throw cause;
    throw new PhishsieveError(cause.code, cause.message.replace(/\.$/, ' with --url-column.'), { cause });
  }
}

/** Gathers rows into columns. Numbers are converted as they come, since their text would take four times the memory. */
class Collector {
  readonly labelKeys: string[] = [];
  private readonly lines: number[] = [];
  private readonly urls: string[] = [];
  private readonly keys: string[] = [];
  private readonly sites: string[] = [];
  private readonly times: number[] = [];
  private readonly mark: DecimalMark;
  private readonly groups: string[][];
  private readonly features: (NamedColumn & { isNumeric: boolean; values: (number | string)[] })[];

  constructor(
    private readonly table: Table,
    private readonly plan: Plan,
  ) {
    const cells = table.sample.flatMap((row) => plan.features.map(({ at }) => row.cells[at] ?? ''));
    this.mark = decimalMarkOf(cells, table.separator);
    this.groups = plan.groups.map(() => []);
    this.features = plan.features.map((column) => {
      const values = table.sample.map(({ cells }) => numberIn(cells[column.at] ?? '', this.mark));
      const present = values.filter((value) => !Number.isNaN(value));
      const isNumeric = present.filter((value) => value !== undefined).length > MOSTLY * present.length;
      return { ...column, isNumeric, values: [] };
    });
  }

  /** Gives the row's problem, if it has one, and then adds nothing. */
  add({ cells, line }: Row): string | undefined {
    const { plan, table, features } = this;
    const cell = (at: number): string => cells[at] ?? '';
    const label = labelKey(cell(plan.label));
    if (label === '') return 'has no label';
    if (cells.every((text, at) => text === table.columns[at])) return 'repeats the header';
    const url = plan.url === undefined ? '' : cell(plan.url);
    const link = unwrap(url).target;
    if ('problem' in link && plan.needsUrl) return 'has no web link';
    const values = features.map(({ at, isNumeric }) => (isNumeric ? numberIn(cell(at), this.mark) : cell(at)));
    if (values.includes(undefined)) {
      const { name, at } = features[values.indexOf(undefined)];
      return `has ${listOf([cell(at)])} in "${name}", which is not a plain number`;
    }
    if (plan.time !== undefined) this.times.push(this.timeOf(cell(plan.time), line));

    const key = 'problem' in link ? values.join('\t') : link.href;
    this.labelKeys.push(label);
    this.lines.push(line);
    this.urls.push(url);
    this.keys.push(key);
    this.sites.push('problem' in link ? key : link.owner.site);
    for (let index = 0; index < features.length; index++) features[index].values.push(values[index] as number | string);
    for (let index = 0; index < plan.groups.length; index++)
      this.groups[index].push(cell(plan.groups[index].at).trim());
    return undefined;
  }

  finish(labels: Uint8Array): Dataset {
    const { plan, lines, keys, sites } = this;
    return {
      name: this.table.name,
      labels,
      lines,
      keys,
      sites,
      urls: plan.url === undefined ? undefined : this.urls,
      times: plan.time === undefined ? undefined : new Float64Array(this.times),
      columns: new Map(this.features.map(({ name, values }) => [name, this.columnOf(values)])),
      groups: new Map(plan.groups.map(({ name }, index) => [name, this.groups[index]])),
    };
  }

  /** A column that was empty in the first rows may turn out to hold numbers. */
  private columnOf(values: (number | string)[]): Column {
    const numbers = values.map((value) => (typeof value === 'number' ? value : numberIn(value, this.mark)));
    return numbers.includes(undefined) ? (values as string[]) : new Float64Array(numbers as number[]);
  }

  private timeOf(cell: string, line: number): number {
    const time = timeIn(cell);
    if (time !== undefined) return time;
    throw new PhishsieveError(
      'time-unreadable',
      `${this.table.name}, line ${line}: cannot tell what time ${listOf([cell])} is. Put the year first, as in 2026-01-31.`,
    );
  }
}
