import { messageOf } from '../error.js';
import type { ListStore, UpdateResult } from '../store/index.js';

const LOOK_EVERY_MS = 60_000;

/** Updates each stored list when its publisher's pace allows: now, and from then on. Gives the way to stop. */
export function keepFresh(
  store: ListStore,
  update: (name: string) => Promise<UpdateResult>,
  log: (message: string) => void,
): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  const report = (message: string): undefined => void (isStopped || log(message));

  async function look(): Promise<void> {
    // Whoever follows the store reports it when it cannot be read.
    for (const name of await store.due().catch(() => [])) {
      if (isStopped) return;
      const { error } = await update(name).catch((cause) => ({ error: messageOf(cause) }));
      if (error) report(`The list "${name}" was not updated, and its old entries stay in force: ${error}`);
    }
    if (!isStopped) timer = setTimeout(look, LOOK_EVERY_MS).unref();
  }

  void look();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
