/** Numbers and times as tables spell them. Both give NaN for a missing value, and undefined for other text. */

const MISSING = /^(?:|#?n\/?a|nan|null|none|\?|-|[+-]?inf(?:inity)?)$/i;
/** `0,5` and `1.234,56` can only have a decimal comma; `1,234` could be either. */
const SURELY_DECIMAL = { ',': /^-?(?:0,\d+|[\d.]+,(?:\d\d?|\d{4,}))$/, '.': /^-?(?:0\.\d+|[\d,]+\.(?:\d\d?|\d{4,}))$/ };
const THOUSANDS = {
  ',': /^[+-]?[1-9]\d{0,2}(?:[ .']\d{3})+(?:,\d+)?$/,
  '.': /^[+-]?[1-9]\d{0,2}(?:[ ,']\d{3})+(?:\.\d+)?$/,
};
const YEAR_FIRST = /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/;
const UNIX_SECONDS = { low: 1e8, high: 1e11 };

export type DecimalMark = ',' | '.';

/** By what the cells show, or else by the separator: spreadsheets use semicolons where the comma is the decimal mark. */
export function decimalMarkOf(cells: string[], separator: string | undefined): DecimalMark {
  const votes = (mark: DecimalMark): number => cells.filter((cell) => SURELY_DECIMAL[mark].test(cell.trim())).length;
  return (votes(',') - votes('.') || Number(separator === ';')) > 0 ? ',' : '.';
}

export function numberIn(cell: string, mark: DecimalMark = '.'): number | undefined {
  const plain = mark === ',' && cell.includes('.') ? undefined : plainNumberIn(cell);
  if (plain !== undefined) return plain;
  const text = cell.normalize('NFKC').trim().toLowerCase().replace('−', '-');
  if (MISSING.test(text)) return Number.NaN;
  if (text === 'true' || text === 'false') return Number(text === 'true');
  const ungrouped = THOUSANDS[mark].test(text) ? text.replace(mark === ',' ? /[ .']/g : /[ ,']/g, '') : text;
  return plainNumberIn(ungrouped.replace(mark, '.'));
}

function plainNumberIn(text: string): number | undefined {
  const value = Number(text);
  // `Number` takes blanks for zero.
  return Number.isFinite(value) && (value !== 0 || text.includes('0')) ? value : undefined;
}

/** In milliseconds. A date with the year first (UTC unless it says otherwise), or a plain number such as a Unix time. */
export function timeIn(cell: string): number | undefined {
  const [, year, month, day, clock = '00:00', zone = 'UTC'] = YEAR_FIRST.exec(cell.trim()) ?? [];
  if (!year) {
    const value = numberIn(cell);
    return value !== undefined && value > UNIX_SECONDS.low && value < UNIX_SECONDS.high ? value * 1000 : value;
  }
  const time = Date.parse(`${year}-${month}-${day}T${clock}${zone === 'UTC' ? 'Z' : zone}`);
  return Number.isNaN(time) ? undefined : time;
}
