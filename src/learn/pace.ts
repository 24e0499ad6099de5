const TURN_MILLISECONDS = 100;

/**
 * For a fitting loop to await between steps: true once `signal` is aborted. It gives the event loop a turn now and
 * then, without which no Ctrl-C could be heard.
 */
export function watchForAbort(signal: AbortSignal | undefined): () => Promise<boolean> {
  let lastTurn = performance.now();
  return async () => {
    if (signal && performance.now() - lastTurn > TURN_MILLISECONDS) {
      await new Promise((resolve) => setTimeout(resolve));
      lastTurn = performance.now();
    }
    return signal?.aborted ?? false;
  };
}
