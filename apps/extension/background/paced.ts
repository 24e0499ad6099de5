const PIECE_BYTES = 2 ** 13;
const TURN_MS = 10;

/**
 * The same bytes, with pauses. A fast download is read in one turn of the event loop, and for those seconds no
 * navigation would be judged.
 */
export function paced(stream: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const reader = stream.getReader();
  let rest: Uint8Array = new Uint8Array();
  let turnStart = performance.now();
  return new ReadableStream({
    async pull(controller) {
      if (performance.now() - turnStart > TURN_MS) {
        await new Promise((resolve) => setTimeout(resolve));
        turnStart = performance.now();
      }
      if (rest.length === 0) {
        const next = await reader.read();
        if (next.done) return controller.close();
        rest = next.value;
      }
      controller.enqueue(rest.subarray(0, PIECE_BYTES));
      rest = rest.subarray(PIECE_BYTES);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}
