import punycode from 'punycode/punycode.js';
import unhomoglyph from 'unhomoglyph';

/** `xn--bcher-kva.de` gives `bücher.de`. */
export function unicodeHost(host: string): string {
  if (!host.includes('xn--')) return host;
  try {
    return punycode.toUnicode(host);
  } catch {
    return host;
  }
}

/** Replaces each letter with the Latin one that it can be mistaken for: the Cyrillic `а` and `á` both give `a`. */
export function latinLookalike(text: string): string {
  const withoutMarks = (marked: string): string => marked.normalize('NFKD').replace(/\p{M}/gu, '');
  return withoutMarks(withoutMarks(text).replace(/[^ -~]/gu, unhomoglyph)).toLowerCase();
}
