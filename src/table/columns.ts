import { PhishsieveError } from '../error.js';
import { looksLikeLink, SURE_RANK, urlNameRank, wordsOf } from './links.js';
import { isFilled } from './row.js';
import type { Table } from './table.js';

type Columns = Pick<Table, 'name' | 'columns'>;

const LISTED_COLUMNS = 12;

/** The column with this name, whatever its letter case and punctuation, or -1. */
export function indexOfColumn(columns: readonly string[], name: string): number {
  if (columns.includes(name)) return columns.indexOf(name);
  const squeezed = (text: string): string => wordsOf(text).replaceAll(' ', '');
  const wanted = squeezed(name);
  return wanted === '' ? -1 : columns.findIndex((column) => squeezed(column) === wanted);
}

/** The column that a user asked for, by its name or by its number from 1. */
export function requireColumn(table: Columns, name: string): number {
  const named = indexOfColumn(table.columns, name);
  const index = named < 0 && /^\d+$/.test(name) ? Number(name) - 1 : named;
  if (index >= 0 && index < table.columns.length) return index;
  throw new PhishsieveError(
    'column-missing',
    `${table.name} has no column "${name}". It has ${listOf(table.columns)}.`,
  );
}

/**
 * The column of links, by its name or else by its content; undefined if there is none.
 * Throws `column-ambiguous` when several are equally likely.
 */
export function findUrlColumn(table: Table): number | undefined {
  const ranks = table.columns.map((name, column) => {
    const rank = urlNameRank(name);
    const cells = table.sample.map((row) => row.cells[column] ?? '').filter(isFilled);
    const holdsLinks = cells.filter(looksLikeLink).length > cells.length / 2;
    return holdsLinks || rank >= SURE_RANK ? rank : -1;
  });
  const best = ranks.reduce((highest, rank) => Math.max(highest, rank), -1);
  if (best < 0) return undefined;
  const likeliest = table.columns.filter((_, column) => ranks[column] === best);
  if (likeliest.length === 1) return ranks.indexOf(best);
  throw new PhishsieveError(
    'column-ambiguous',
    `${table.name} has links in several columns: ${listOf(likeliest)}. Name the one to use.`,
  );
}

/** Quoted, and cut short if there are many. */
export function listOf(names: readonly string[]): string {
  const listed = names.slice(0, LISTED_COLUMNS).map((name) => JSON.stringify(name.slice(0, 60)));
  return listed.join(', ') + (names.length > listed.length ? ` and ${names.length - listed.length} more` : '');
}
