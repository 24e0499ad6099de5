import { PhishsieveError } from '../../error.js';
import { chunksOfStream, inflate } from '../../text/inflate.js';

export type FeedInput = string | Uint8Array | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

/** After decompression. The largest public feeds have about 150 MB. */
export const MAX_FEED_BYTES = 500 * 2 ** 20;
/** The format is told from this much. */
export const OPENING_BYTES = 2 ** 16;

export interface FeedBytes {
  opening: Uint8Array;
  /** Every byte, the opening included. */
  chunks: AsyncIterable<Uint8Array>;
  close(): Promise<unknown>;
}

/** In small pieces, so that the lines of a large one are never in memory together. */
async function* piecesOf(input: FeedInput, subject: string): AsyncGenerator<Uint8Array> {
  const whole = typeof input === 'string' ? new TextEncoder().encode(input) : input;
  let size = 0;
  for await (const chunk of ArrayBuffer.isView(whole)
    ? [whole]
    : 'getReader' in whole
      ? chunksOfStream(whole)
      : whole) {
    size += chunk.length;
    if (size > MAX_FEED_BYTES) {
      throw new PhishsieveError(
        'feed-too-large',
        `${subject} is larger than the limit of ${MAX_FEED_BYTES / 2 ** 20} MB.`,
      );
    }
    for (let at = 0; at < chunk.length; at += OPENING_BYTES) yield chunk.subarray(at, at + OPENING_BYTES);
  }
}

async function peek(source: AsyncGenerator<Uint8Array>): Promise<FeedBytes> {
  const buffer = new Uint8Array(OPENING_BYTES * 2);
  let length = 0;
  while (length < OPENING_BYTES) {
    const next = await source.next();
    if (next.done) break;
    buffer.set(next.value, length);
    length += next.value.length;
  }
  const opening = buffer.subarray(0, length);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield opening;
    yield* source;
  }
  return { opening, chunks: chunks(), close: () => source.return(undefined) };
}

async function* gunzip(zipped: FeedBytes, subject: string): AsyncGenerator<Uint8Array> {
  try {
    yield* inflate(zipped.chunks);
  } catch (cause) {
    if (cause instanceof PhishsieveError) throw cause;
    throw new PhishsieveError('feed-truncated', `${subject} is gzip, but is cut short or damaged.`, { cause });
  } finally {
    await zipped.close();
  }
}

/** A feed's bytes, unzipped. */
export async function feedBytes(input: FeedInput, subject: string): Promise<FeedBytes> {
  const bytes = await peek(piecesOf(input, subject));
  const isGzip = bytes.opening[0] === 0x1f && bytes.opening[1] === 0x8b;
  return isGzip ? peek(piecesOf(gunzip(bytes, subject), subject)) : bytes;
}
