import { Tokenizer } from 'htmlparser2';

/** A value with its entities decoded, and the offsets of how it was written. */
export interface Span {
  value: string;
  start: number;
  end: number;
}

export interface TagHandler {
  /** The names of the attributes that `open` wants. */
  attributes: ReadonlySet<string>;
  open(name: string, attributes: Partial<Record<string, Span>>): void;
  close(name: string): void;
  text(value: string, start: number, end: number): void;
  comment(start: number, end: number): void;
}

const ignore = (): void => {};

/** Tags and text in order. It builds no tree: htmlparser2's `Parser` takes quadratic time on unclosed tags. */
export function readTags(html: string, handler: TagHandler): void {
  let tag = '';
  let attributes: Partial<Record<string, Span>> = {};
  let attribute: Span | null = null;
  let textEnd = 0;
  let svgDepth = 0;

  const close = (name: string): void => {
    if (name === 'svg' && svgDepth > 0) svgDepth--;
    handler.close(name);
  };
  const text = (start: number, end: number): void => {
    textEnd = end;
    handler.text(html.slice(start, end), start, end);
  };
  const open = (end: number): void => {
    textEnd = end + 1;
    if (tag === 'svg') svgDepth++;
    handler.open(tag, attributes);
  };

  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname(start, end) {
        tag = html.slice(start, end).toLowerCase();
        attributes = {};
      },
      onattribname(start, end) {
        const name = html.slice(start, end).toLowerCase();
        // Of two attributes with one name, a browser takes the first.
        attribute = handler.attributes.has(name) && !attributes[name] ? { value: '', start: end, end } : null;
        if (attribute) attributes[name] = attribute;
      },
      onattribdata(start, end) {
        if (attribute) attribute.value += html.slice(start, end);
      },
      onattribentity(codePoint) {
        if (attribute) attribute.value += String.fromCodePoint(codePoint);
      },
      onattribend(_quote, end) {
        if (!attribute) return;
        const [lead, quote] = /^\s*=\s*(["']?)/.exec(html.slice(attribute.start, end)) ?? ['', ''];
        attribute.start += lead.length;
        attribute.end = quote && html[end] !== quote ? end - 1 : end;
      },
      onopentagend: open,
      onselfclosingtag(end) {
        open(end);
        if (svgDepth > 0) close(tag);
      },
      onclosetag: (start, end) => close(html.slice(start, end).toLowerCase()),
      ontext: text,
      ontextentity(codePoint, end) {
        const start = Math.max(Math.min(textEnd, end - 1), html.lastIndexOf('&', end - 1));
        textEnd = end;
        handler.text(String.fromCodePoint(codePoint), start, end);
      },
      oncdata: (start, end, closerLength) => text(start, end - closerLength),
      oncomment: (start, end, closerLength) => handler.comment(start, end - closerLength),
      isInForeignContext: () => svgDepth > 0,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
}
