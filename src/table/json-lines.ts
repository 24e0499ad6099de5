import { isFilled, type Row, type RowReader } from './row.js';

/** Reads one object a line. Each key that it has not met before is added to `columns`. */
export function jsonLinesReader(columns: string[]): RowReader {
  const positions = new Map<string, number>();
  let line = 0;

  const toRow = (text: string): Row => {
    const cells = new Array<string>(columns.length).fill('');
    try {
      const record: Record<string, unknown> = JSON.parse(text);
      if (text.trimStart().startsWith('{')) {
        for (const [key, value] of Object.entries(record)) {
          const cell = typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
          if (!positions.has(key)) positions.set(key, columns.push(key) - 1);
          cells[positions.get(key) as number] = cell;
        }
        return { line, cells, record };
      }
    } catch {
      // Reported below, like any other line that holds no object.
    }
    return { line, cells, problem: 'is not a JSON object' };
  };

  return (lines) => {
    const rows: Row[] = [];
    for (const text of lines) {
      line++;
      if (isFilled(text)) rows.push(toRow(text));
    }
    return rows;
  };
}
