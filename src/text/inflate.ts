/** Not every browser can iterate over a stream. */
export async function* chunksOfStream(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** Unzips gzip. An error of the source comes out of the result. */
export function inflate(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  // Node's own DecompressionStream runs far ahead of its reader, and newer ones refuse files that were joined with `cat`.
  const zlib = globalThis.process?.getBuiltinModule?.('node:zlib');
  if (zlib) {
    const { pipeline } = process.getBuiltinModule('node:stream');
    return pipeline(chunks, zlib.createGunzip({ chunkSize: 2 ** 16 }), () => {});
  }
  const iterator = chunks[Symbol.asyncIterator]();
  const source = new ReadableStream({
    async pull(controller) {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  return chunksOfStream(source.pipeThrough(new DecompressionStream('gzip')));
}
