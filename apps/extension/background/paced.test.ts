import { expect, it } from 'vitest';
import { paced } from './paced.js';

it('gives the same bytes, and lets other events in while a slow reader works on them', async () => {
  const bytes = Uint8Array.from({ length: 50_000 }, (_, at) => at % 251);
  const source = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  const pieces = [];
  const piecesBeforeEvent = new Promise((resolve) => setTimeout(() => resolve(pieces.length)));
  for await (const piece of paced(source)) {
    pieces.push(piece);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 15);
  }
  expect(Buffer.concat(pieces).equals(bytes)).toBe(true);
  expect(await piecesBeforeEvent).toBeLessThan(pieces.length);
});
