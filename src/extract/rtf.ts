import { decompressRTF } from '@kenjiuno/decompressrtf';
import { PhishsieveError } from '../error.js';
import { viewOf } from './bytes.js';
import type { Body } from './mail.js';

const TOKEN = /\\([a-z]+)(-?\d+)? ?|\\'([0-9a-f]{2})|\\(.)|([{}])|([^\\{}\r\n]+)/gis;
const SPELLED: Record<string, string> = { par: '\n', line: '\n', tab: '\t', cell: '\t', row: '\n' };
const HIDDEN_GROUPS = new Set(['fonttbl', 'colortbl', 'stylesheet', 'pict']);
/** Of the groups that a reader may skip, these hold the original markup and a link's target. */
const KEPT_GROUPS = new Set(['htmltag', 'fldinst']);

/** The text of RTF. Where that wraps HTML [MS-OXRTFEX], the text is that HTML. */
function textOf(rtf: string): string {
  const outer: { isHidden: boolean; isRtfOnly: boolean }[] = [];
  let group = { isHidden: false, isRtfOnly: false };
  let isOptional = false;
  let skipsFallback = false;
  let text = '';
  for (const [, word, number, hex, symbol, brace, plain] of rtf.matchAll(TOKEN)) {
    let piece = plain ?? (hex ? String.fromCharCode(Number(`0x${hex}`)) : '');
    // After \u stands one character for readers that know no Unicode.
    if (skipsFallback) piece = piece.slice(1);
    skipsFallback = word === 'u';
    if (brace === '{') outer.push({ ...group });
    else if (brace === '}') group = outer.pop() ?? group;
    else if (word === 'htmlrtf') group.isRtfOnly = number !== '0';
    else if (word === 'u') piece = String.fromCharCode(Number(number));
    else if (word && (isOptional ? !KEPT_GROUPS.has(word) : HIDDEN_GROUPS.has(word))) group.isHidden = true;
    else if (word) piece = Object.hasOwn(SPELLED, word) ? SPELLED[word] : '';
    else if (symbol && '\\{}'.includes(symbol)) piece = symbol;
    isOptional = symbol === '*';
    if (!group.isHidden && !group.isRtfOnly) text += piece;
  }
  return text;
}

/** Outlook often keeps a body only as compressed RTF [MS-OXRTFCP]. */
export function readRtfBody(compressed: Uint8Array): Body {
  // The decompressor trusts this length.
  if (compressed.length < 16 || viewOf(compressed).getUint32(0, true) > compressed.length) {
    throw new PhishsieveError('damaged', 'The body of the Outlook file is damaged.');
  }
  const rtf = new TextDecoder('latin1').decode(Uint8Array.from(decompressRTF(compressed as unknown as number[])));
  return { part: /\\fromhtml1/.test(rtf.slice(0, 200)) ? 'html' : 'text', content: textOf(rtf) };
}
