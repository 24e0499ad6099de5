import type { Detector } from '../detect/detector.js';
import { createPageJudge, type InspectResult } from '../page/node.js';
import { indexOfColumn, requireColumn } from '../table/columns.js';
import { openTable } from '../table/file.js';
import { reportError } from './exit.js';

/** A result for each row of a table with `url`, `html` and perhaps `status`. A bad row is judged by its URL alone. */
export async function* judgeCaptured(path: string, detector: Detector): AsyncGenerator<InspectResult> {
  const { judge } = await createPageJudge({ detector });
  const table = await openTable(path);
  if (table.format !== 'jsonl' && !table.hasHeader && table.sample.length === 0) return;
  const [urlAt, htmlAt] = ['url', 'html'].map((name) => requireColumn(table, name));
  for await (const rows of table.batches) {
    const statusAt = indexOfColumn(table.columns, 'status');
    for (const { line, cells, record, problem } of rows) {
      const url = cells[urlAt] ?? '';
      const html = record ? record[table.columns[htmlAt]] : cells[htmlAt];
      if (problem === undefined && typeof html === 'string') {
        const status = /^\d{3}$/.test(cells[statusAt] ?? '') ? Number(cells[statusAt]) : undefined;
        yield judge({ url, page: { url, html, status } });
      } else {
        const message = `${table.name}, line ${line} ${problem ?? 'has no text under "html"'}.`;
        reportError(message);
        yield judge({ url, missing: [{ part: 'page', code: 'bad-row', message }] });
      }
    }
  }
}
