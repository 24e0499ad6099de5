/** Links on standard input. */
import { PhishsieveError } from '../error.js';
import { isUtf16, lineBatches, UTF16_REFUSAL } from '../text/lines.js';
import { notify } from './exit.js';
import type { Format } from './options.js';

export const meansInput = (urls: string[]): boolean => urls.length === 0 || (urls.length === 1 && urls[0] === '-');

export function promptForLinks(): void {
  if (process.stdin.isTTY) notify('Paste links, one on each line. End with Ctrl-D.');
}

async function* inputBytes(): AsyncGenerator<Uint8Array> {
  let isFirst = true;
  for await (const chunk of process.stdin) {
    if (isFirst && isUtf16(chunk)) throw new PhishsieveError('unsupported', `Standard input: ${UTF16_REFUSAL}`);
    isFirst = false;
    yield chunk;
  }
}

/** Machine output keeps a record for each line, blank ones too, so that the two can be laid side by side. */
export async function* inputLines(format: Format): AsyncGenerator<string[]> {
  promptForLinks();
  for await (const lines of lineBatches(inputBytes())) {
    yield format === 'text' ? lines.filter((line) => line.trim() !== '') : lines;
  }
}
