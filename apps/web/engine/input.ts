import type { Detector } from '../../../src/detect/detector.js';
import { slices } from '../../../src/extract/bytes.js';
import { type ScanBatch, type ScanOptions, scanStream } from '../../../src/scan/index.js';
import { judgeLines, listLines } from './pasted.js';

/** What is in the box. `name` stands in for a text that is not shown there. */
export type Input = { text: string; name?: string; isHtml?: boolean } | { files: File[] };

const READ_BYTES = 2 ** 20;
const BATCHES_AHEAD = 2;

async function* chunksOf(blob: Blob, onRead: (length: number) => void): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < blob.size; at += READ_BYTES) {
    for (const slice of slices(new Uint8Array(await blob.slice(at, at + READ_BYTES).arrayBuffer()))) {
      onRead(slice.length);
      yield slice;
    }
  }
}

/** The next batches are judged while one is with the service. */
async function* reviewed(batches: Iterable<ScanBatch>, review: ScanOptions['review']): AsyncGenerator<ScanBatch> {
  const waiting: Promise<ScanBatch>[] = [];
  for (const batch of batches) {
    waiting.push(Promise.resolve(review?.(batch.links)).then(() => batch));
    if (waiting.length > BATCHES_AHEAD) yield* waiting.splice(0, 1);
  }
  yield* waiting;
}

/** Judges the input a little at a time. `onProgress` takes the share that has been read. */
export async function* batchesOf(
  detector: Detector,
  input: Input,
  onProgress: (share: number) => void,
  review: ScanOptions['review'],
): AsyncGenerator<ScanBatch> {
  const size = 'files' in input ? input.files.reduce((sum, file) => sum + file.size, 0) : input.text.length;
  let read = 0;
  const onRead = (length: number): void => {
    read += length;
    onProgress(Math.min(1, read / size));
  };
  if ('files' in input) {
    for (const file of input.files) yield* scanStream(detector, chunksOf(file, onRead), file.name, { review });
    return;
  }
  const lines = input.isHtml ? null : listLines(input.text);
  if (lines) return yield* reviewed(judgeLines(detector, lines, onRead), review);
  const chunks = chunksOf(new Blob([input.text.trimStart()]), onRead);
  yield* scanStream(detector, chunks, null, { review, kind: input.isHtml ? 'html' : undefined });
}
