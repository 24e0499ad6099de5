import { PhishsieveError } from '../../error.js';
import type { Inputs } from '../data.js';
import { CHARACTERS, type SequenceBranch } from './architecture.js';

const SPACE = 0x20;
const TILDE = 0x7e;

export function characterTokens(text: string, maxLength: number): Uint8Array {
  const tokens = new Uint8Array(Math.min(text.length, maxLength));
  for (let at = 0; at < tokens.length; at++) {
    const code = text.charCodeAt(at);
    tokens[at] = code > SPACE && code <= TILDE ? code - SPACE : CHARACTERS - 1;
  }
  return tokens;
}

/** What a branch reads of one row. No tokens means that the input is absent, and the branch then gives zeros. */
export function tokensOf(branch: SequenceBranch, inputs: Inputs, row: number): ArrayLike<number> {
  if (branch.tokens) {
    const tokens = inputs.sequences?.[branch.tokens.name]?.[row] ?? [];
    return tokens.length > branch.maxLength
      ? Int32Array.from({ length: branch.maxLength }, (_, at) => tokens[at])
      : tokens;
  }
  if (!inputs.texts) throw new PhishsieveError('texts-missing', 'This network reads text, but the rows have none.');
  return characterTokens(inputs.texts[row], branch.maxLength);
}
