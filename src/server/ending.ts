import type { FastifyReply } from 'fastify';

/** Calls `listener` once, when the answer has left or the caller has gone. */
export function onEnded({ raw, request }: FastifyReply, listener: () => void): void {
  const { socket } = request.raw;
  let hasEnded = false;
  const end = (): void => {
    if (hasEnded) return;
    hasEnded = true;
    socket.off('close', end);
    listener();
  };
  if (socket.destroyed) queueMicrotask(end);
  else {
    raw.on('close', end);
    // An answer that waits behind another on its connection is not told when that breaks.
    socket.setMaxListeners(0).on('close', end);
  }
}
