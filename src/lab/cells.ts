/** Numbers and times as tables spell them. Both give NaN for a missing value, and undefined for other text. */

const MISSING = /^(?:|#?n\/?a|nan|null|none|\?|-|[+-]?inf(?:inity)?)$/i;
const DECIMAL_COMMA = /^[+-]?\d+,\d+(?:e[+-]?\d+)?$/i;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const YEAR_FIRST = /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/;
const UNIX_SECONDS = { low: 1e8, high: 1e11 };

export function numberIn(cell: string, separator?: string): number | undefined {
  const value = Number(cell);
  if (Number.isFinite(value) && (value !== 0 || cell.includes('0'))) return value;
  const text = cell.trim().toLowerCase();
  if (MISSING.test(text)) return Number.NaN;
  if (text === 'true' || text === 'false') return Number(text === 'true');
  // Spreadsheets save with semicolons exactly where the comma is the decimal mark.
  const isDecimal = DECIMAL_COMMA.test(text) && (separator === ';' || !MAYBE_THOUSANDS.test(text));
  return isDecimal ? Number(text.replace(',', '.')) : undefined;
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
