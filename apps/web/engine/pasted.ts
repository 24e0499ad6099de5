/** Links as people paste them: one, or one on each line. */
import type { Detector } from '../../../src/detect/detector.js';
import type { FoundLink } from '../../../src/extract/found.js';
import { HEAD_BYTES, kindOf } from '../../../src/extract/kind.js';
import { linksInText } from '../../../src/extract/text.js';
import { judgeLinks } from '../../../src/scan/judge.js';
import type { ScanBatch } from '../../../src/scan/result.js';
import { linkOrNull, parseLink } from '../../../src/url/link.js';

const LINES_A_BATCH = 1000;

function isScript(line: string): boolean {
  const link = parseLink(line);
  return 'problem' in link && link.problem === 'script';
}

/** The lines of a list of links. Null for prose, mail, a page or a table, in which links must be searched for. */
export function listLines(text: string): string[] | null {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  if (lines.some((line) => /\s/.test(line) && !isScript(line))) return null;
  return kindOf(new TextEncoder().encode(text.slice(0, HEAD_BYTES)), '') === 'text' ? lines : null;
}

/** A search for links would end `https://a.example"@b.example` at the quote, where a browser goes on. */
function isOneLink(text: string, found: readonly FoundLink[]): boolean {
  if (found.length === 0 || found[0].input === text) return true;
  const whole = parseLink(text);
  if ('problem' in whole) return whole.problem === 'script';
  return whole.userInfo !== '' || (found.length === 1 && linkOrNull(found[0].input)?.host === whole.host);
}

function linksOnLine(text: string, line: number): FoundLink[] {
  if (text === '') return [];
  const found = linksInText(text);
  if (isOneLink(text, found)) return [{ input: text, source: 'text', line }];
  return found.map(({ input, source, text: label }) => ({ input, source, text: label, line }));
}

/** A line that is no link gives an `invalid` row, so that none goes missing. */
export function* judgeLines(
  detector: Detector,
  lines: readonly string[],
  onRead: (length: number) => void,
): Generator<ScanBatch> {
  for (let first = 0; first < lines.length; first += LINES_A_BATCH) {
    const some = lines.slice(first, first + LINES_A_BATCH);
    const found = some.flatMap((text, at) => linksOnLine(text, first + at + 1));
    onRead(some.reduce((length, text) => length + text.length + 1, 0));
    yield { file: null, kind: 'text', links: judgeLinks(detector, found, null), messages: [], unread: [] };
  }
}
