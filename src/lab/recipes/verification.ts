import { PhishsieveError } from '../../error.js';
import { requireColumn } from '../../table/columns.js';
import type { Table } from '../../table/table.js';
import { formatCount } from '../../text/counts.js';
import { timeIn } from '../cells.js';

const MINUTE = 60_000;

/** How long PhishTank's reports waited to be verified: the time for which a block list misses them. */
export async function verificationNote(table: Table): Promise<string> {
  const columns = ['submission_time', 'verification_time'].map((name) => requireColumn(table, name));
  const waits: number[] = [];
  for await (const rows of table.batches) {
    for (const { cells } of rows) {
      const [submitted = Number.NaN, verified = Number.NaN] = columns.map((column) => timeIn(cells[column] ?? ''));
      if (verified >= submitted) waits.push((verified - submitted) / MINUTE);
    }
  }
  if (waits.length === 0)
    throw new PhishsieveError('too-few-rows', `${table.name} has no row with both times, written with the year first.`);
  waits.sort((a, b) => a - b);
  const within = (share: number): string => formatCount(Math.ceil(waits[Math.ceil(share * waits.length) - 1]));
  return `Of ${formatCount(waits.length)} PhishTank reports, half were verified within ${within(0.5)} minutes, and nine in ten within ${within(0.9)}.`;
}
