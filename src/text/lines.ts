/** The rest of a longer line is dropped, so that a file with no line breaks cannot fill the memory. */
export const MAX_LINE_LENGTH = 16 * 1024 * 1024;

export const UTF16_REFUSAL = 'It is UTF-16 text. Save it as UTF-8.';

/** By its byte-order mark, in either order. */
export const isUtf16 = ([first, second]: Uint8Array): boolean =>
  (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);

/** The lines of a UTF-8 stream, in one batch for each chunk: awaiting each line would cost more than judging it. */
export async function* lineBatches(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let pending = '';
  let endedInReturn = false;
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    const lines = (endedInReturn && text[0] === '\n' ? text.slice(1) : text).split(/\r\n?|\n/);
    endedInReturn = text.endsWith('\r');
    lines[0] = pending.length < MAX_LINE_LENGTH ? pending + lines[0] : pending;
    pending = lines.pop() as string;
    if (lines.length > 0) yield lines;
  }
  pending += decoder.decode();
  if (pending !== '') yield [pending];
}
