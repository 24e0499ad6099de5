import { stringify } from 'csv-stringify/sync';
import { printable } from './printable.js';

export type Cell = string | number | boolean | null | undefined;

/** A spreadsheet runs a cell that starts like a formula, even after blanks. A plain number is no formula. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;
const NUMBER = /^[+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?$/i;

function inert(text: string): string {
  const shown = /[^ -~]/.test(text) ? text.replace(/[^\t\n\r]+/g, printable) : text;
  return FORMULA.test(shown) && !NUMBER.test(shown) ? `'${shown}` : shown;
}

/** CSV whose cells stay text in a spreadsheet and on a terminal. */
export function toCsv(rows: readonly (readonly Cell[])[], delimiter = ','): string {
  return stringify(rows as Cell[][], {
    delimiter,
    // Where the spreadsheet splits on another separator, `a;=1` would otherwise start a cell.
    quoted_match: /[;,\t\r]/,
    cast: { string: inert, boolean: String },
  });
}
