import { once } from 'node:events';
import type { Cell } from '../text/csv.js';
import { toJsonLines } from '../text/printable.js';
import type { Format } from './options.js';

/** How one kind of record looks in the formats other than JSON Lines. */
export interface Layout<Row> {
  /** Whole lines, each with its line break. Hostile text must go through `printable`. */
  text(row: Row): string;
  /** The CSV columns, by header. */
  columns?: Record<string, (row: Row) => Cell>;
}

/** Waits while the reader is behind, so that memory stays flat. */
export async function print(text: string): Promise<void> {
  if (text !== '' && !process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Gives a function that prints a batch of records. A CSV's header is printed at once. */
export async function createPrinter<Row>(
  format: Format,
  layout: Layout<Row>,
): Promise<(rows: readonly Row[]) => Promise<void>> {
  if (format === 'jsonl') return (rows) => print(toJsonLines(rows));
  if (format === 'text') return (rows) => print(rows.map((row) => layout.text(row)).join(''));
  const { toCsv } = await import('../text/csv.js');
  const cells = Object.values(layout.columns ?? {});
  await print(toCsv([Object.keys(layout.columns ?? {})]));
  return (rows) => print(toCsv(rows.map((row) => cells.map((cell) => cell(row)))));
}
