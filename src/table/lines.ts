export type Chunks = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

/** In characters. A row may hold a whole web page; a longer one is cut here and reported. */
export const MAX_ROW_LENGTH = 2 ** 24;

/** UTF-8 text as lines without their ends, in batches as the chunks complete them. */
export async function* lineBatches(chunks: Chunks): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  let skipped = '\uFEFF';
  for await (const chunk of chunks) {
    let text = typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
    if (text === '') continue;
    // A byte-order mark, or the second half of a CRLF that a chunk's end divided.
    if (text[0] === skipped) text = text.slice(1);
    skipped = text.endsWith('\r') ? '\n' : '';
    const lines = text.includes('\r') ? text.split(/\r\n?|\n/) : text.split('\n');
    lines[0] = unfinished + lines[0].slice(0, Math.max(0, MAX_ROW_LENGTH - unfinished.length));
    unfinished = lines.pop() as string;
    if (lines.length > 0) yield lines;
  }
  unfinished += decoder.decode();
  if (unfinished !== '') yield [unfinished];
}
