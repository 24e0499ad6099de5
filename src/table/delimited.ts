import { parse } from 'csv-parse/sync';
import { MAX_LINE_LENGTH } from '../text/lines.js';
import { isFilled, type Row, type RowReader } from './row.js';

/** The separator of a table with one column, in whose cells commas are ordinary characters. */
export const NO_SEPARATOR = '\x1f';

type Ending = 'closed' | 'open' | 'broken';

/**
 * Reads CSV and its relatives, leaving out empty rows. Where each row ends is decided here and not by csv-parse, for
 * which one stray quote swallows the rest of the file. Here it costs one row, and reading resumes on the next line.
 * A separator that ends in a space, such as `, `, is also found without it: hand-edited files mix the two.
 */
export function delimitedReader(separator: string): RowReader {
  const spellings = separator.length > 1 ? [separator, separator[0]] : [separator];
  const divider = separator.length > 1 ? new RegExp(`${separator}?`) : separator;
  let held: string[] = [];
  let heldLength = 0;
  let nextLine = 1;

  return (lines, areLast) => {
    const rows: Row[] = [];
    const quoted: { row: Row; text: string }[] = [];
    const add = (text: string, lineCount: number, ending: Ending): void => {
      const row: Row = { line: nextLine, cells: [] };
      nextLine += lineCount;
      rows.push(row);
      if (ending !== 'closed') {
        row.cells = text.split(divider).map((cell) => cell.replace(/^"|"$/g, ''));
        row.problem = ending === 'open' ? 'has a quote that is never closed' : 'has text after a closing quote';
      } else if (text.includes('"')) quoted.push({ row, text });
      else row.cells = text.split(divider);
      if (text.length >= MAX_LINE_LENGTH) row.problem = `is longer than ${MAX_LINE_LENGTH} characters`;
    };
    const giveUpHeld = (): void => {
      for (const line of held) add(line, 1, endingOf(line, spellings, false));
      held = [];
    };

    for (const given of lines) {
      // csv-parse takes a NUL after a quote for the end of the input.
      const line = given.replaceAll('\0', '\uFFFD');
      let ending = endingOf(line, spellings, held.length > 0);
      if (held.length > 0 && (ending === 'broken' || heldLength + line.length >= MAX_LINE_LENGTH)) {
        giveUpHeld();
        ending = endingOf(line, spellings, false);
      }
      if (ending === 'open') {
        heldLength = (held.length > 0 ? heldLength : 0) + line.length + 1;
        held.push(line);
      } else if (held.length > 0) {
        add([...held, line].join('\n'), held.length + 1, ending);
        held = [];
      } else add(line, 1, ending);
    }
    if (areLast) giveUpHeld();
    unquote(quoted, spellings);
    return rows.filter((row) => row.cells.some(isFilled));
  };
}

/** Whether a line ends outside quotes, inside them, or breaks the rules. A quote in mid-cell is plain text. */
function endingOf(line: string, separators: string[], startsInQuotes: boolean): Ending {
  let isQuoted = startsInQuotes;
  for (let at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) {
    if (!isQuoted) isQuoted = at === 0 || separators.some((separator) => line.endsWith(separator, at));
    else if (line[at + 1] === '"') at++;
    else if (at + 1 === line.length || line[at + 1] === separators.at(-1)) isQuoted = false;
    else return 'broken';
  }
  return isQuoted ? 'open' : 'closed';
}

function unquote(quoted: { row: Row; text: string }[], delimiter: string[]): void {
  if (quoted.length === 0) return;
  const options = { delimiter, record_delimiter: '\n', relax_quotes: true, relax_column_count: true };
  const records: string[][] = parse(`${quoted.map(({ text }) => text).join('\n')}\n`, options);
  quoted.forEach(({ row }, index) => {
    row.cells = records[index];
  });
}
