/** Phishing links often carry their recipient's address. What is made for sharing must not. */
import { base64Text } from './encoding.js';

type Span = [start: number, end: number];

// It starts from the `@` and looks back, so that a long text with none is read once.
const ADDRESS =
  /@(?<=([\w.+'\u0080-\uffff-]{1,192})@)(?:[a-z0-9\u0080-\uffff-]{1,63}\.){1,8}[a-z\u0080-\uffff][a-z0-9\u0080-\uffff-]{1,62}/gi;
// `logo@2x.png` and `lib@1.2.min.js` are files.
const FILE_NAME = /^@\d[\w.-]*\.(?:png|jpe?g|gif|webp|avif|svg|m?js|css)$/i;
const ESCAPE = /%(?:25){0,8}([0-9a-f]{2})/gi;
// Proofpoint writes the `%` of an escape as `-` or `*`.
const PROOFPOINT_ESCAPE = /[%*-](?:25){0,8}([0-9a-f]{2})/gi;
// The base64 of an address holds neither of the two signs on which the alphabets differ.
const ENCODED_RUN = /[a-z0-9]{8,}={0,2}/gi;
const MAX_NESTING = 2;
const START = /^((?:[a-z]+:)?[/\\]{2}|https?:[/\\]?)?([^/\\?#]*)/i;

const characterOf = (hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));

/** What a run of letters and digits may stand for. Other text may precede the base64, so each alignment is tried. */
function decodings(run: string): string[] {
  const digits = run.replace(/=+$/, '');
  const texts = [0, 1, 2, 3].map(
    (start) => base64Text(digits.slice(start, (digits.length - start) % 4 === 1 ? -1 : undefined)) ?? '',
  );
  if (/^(?:[0-9a-f]{2})+$/i.test(digits)) texts.push(digits.replace(/../g, characterOf));
  // Decoded noise must not pass for an international name.
  return texts.map((text) => text.replace(/[^ -~]+/g, ' '));
}

function spansInPlain(text: string, nesting: number): Span[] {
  const spans: Span[] = [];
  for (const { 0: domain, 1: name, index } of text.matchAll(ADDRESS)) {
    if (!FILE_NAME.test(domain)) spans.push([index - name.length, index + domain.length]);
  }
  if (nesting === MAX_NESTING) return spans;
  for (const { 0: run, index } of text.matchAll(ENCODED_RUN)) {
    const hidesAddress = decodings(run).some((decoded) => addressSpans(decoded, ESCAPE, nesting + 1).length > 0);
    if (hidesAddress) spans.push([index, index + run.length]);
  }
  return spans;
}

/** Looks in the text with its escapes decoded, and answers in the offsets of the text as it was. */
function addressSpans(text: string, escapes: RegExp, nesting: number): Span[] {
  const offsets: number[] = [];
  let read = 0;
  const plain = text.replace(escapes, (escaped: string, hex: string, at: number) => {
    while (read <= at) offsets.push(read++);
    read = at + escaped.length;
    return characterOf(hex);
  });
  const offsetOf = (at: number): number => offsets[at] ?? read + at - offsets.length;
  return spansInPlain(plain, nesting).map(([start, end]) => [offsetOf(start), offsetOf(end)]);
}

/**
 * Removes e-mail addresses from any text, such as a reason or a subject: plain, percent-encoded, in base64 or in hex.
 * @example redactText('Dear ann@corp.example', '[address]') // 'Dear [address]'
 */
export function redactText(text: string, replacement = ''): string {
  const spans = addressSpans(text, ESCAPE, 0);
  if (/urldefense/i.test(text)) spans.push(...addressSpans(text, PROOFPOINT_ESCAPE, 0));
  let kept = '';
  let read = 0;
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    if (start >= read) kept += text.slice(read, start) + replacement;
    read = Math.max(read, end);
  }
  return kept + text.slice(read);
}

/**
 * The URL without its user info, and without the addresses in its path, query and fragment. The rest stays as it was.
 * @example redactUrl('https://bad.example/?u=YW5uQGNvcnAuZXhhbXBsZQ#ann@corp.example') // 'https://bad.example/?u='
 */
export function redactUrl(url: string): string {
  const [start, scheme = '', authority] = START.exec(url) as RegExpExecArray;
  const rest = url.slice(start.length);
  // `ann@corp.example` and `mailto:ann@corp.example` have no host to keep.
  if (scheme === '' && (rest === '' || /^mailto:/i.test(url)))
    return authority.includes('@') || rest ? redactText(url) : url;
  const whole = scheme + authority.slice(authority.lastIndexOf('@') + 1) + rest;
  const redacted = redactText(whole);
  return redacted === whole ? whole : redacted.replace(/\??#?$/, '');
}
