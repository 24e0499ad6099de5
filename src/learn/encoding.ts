import { createMatrix, type Matrix } from './data.js';

/** Numbers, with NaN where one is missing; or text. */
export type Column = Float64Array | readonly string[];

/** How named columns become a matrix: a number as it is, text as a 0 or 1 for each of its `categories`. */
export type Encoding = { name: string; categories?: string[] }[];

const MAX_CATEGORIES = 32;
/** Text whose commonest values cover less than this share of the rows is a name or free text, not a category. */
const LEAST_COVERAGE = 0.5;

const categoryOf = (value: string | number): string => String(value).trim().toLowerCase();

/** Learns the categories from the given `rows`. Text that has none is left out. */
export function fitEncoding(columns: ReadonlyMap<string, Column>, rows: ArrayLike<number>): Encoding {
  return [...columns].flatMap(([name, column]): Encoding => {
    if (column instanceof Float64Array) return [{ name }];
    const counts = new Map<string, number>();
    for (let at = 0; at < rows.length; at++) {
      const category = categoryOf(column[rows[at]]);
      counts.set(category, (counts.get(category) ?? 0) + 1);
    }
    const commonest = [...counts]
      .filter(([, count]) => count > 1)
      .sort(([, a], [, b]) => b - a)
      .slice(0, MAX_CATEGORIES);
    const covered = commonest.reduce((sum, [, count]) => sum + count, 0);
    return covered < LEAST_COVERAGE * rows.length
      ? []
      : [{ name, categories: commonest.map(([category]) => category) }];
  });
}

/** A name for each column of the matrix. */
export function encodedNames(encoding: Encoding): string[] {
  return encoding.flatMap(({ name, categories }) => categories?.map((category) => `${name}=${category}`) ?? name);
}

/** `columns` are in the order of `encoding`. A category that was not learnt gives all zeros. */
export function encode(encoding: Encoding, columns: readonly Column[], rows: number): Matrix {
  const matrix = createMatrix(rows, encodedNames(encoding).length);
  let start = 0;
  encoding.forEach(({ categories }, index) => {
    const column = columns[index];
    for (let row = 0, at = start; row < rows; row++, at += matrix.columns) {
      if (!categories) matrix.values[at] = column[row] as number;
      else {
        const found = categories.indexOf(categoryOf(column[row]));
        if (found >= 0) matrix.values[at + found] = 1;
      }
    }
    start += categories?.length ?? 1;
  });
  return matrix;
}
