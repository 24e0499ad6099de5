import type { Detector } from '../detect/detector.js';
import { messageOf } from '../error.js';
import type { ListStore } from './store.js';

/** A detector for a process that runs on: its own lists, and the stored ones as they are now. */
export interface LiveDetector {
  readonly current: Detector;
  /** Takes up a change at once. Others are noticed within a second. */
  reload(): Promise<void>;
  stop(): void;
}

/** Without a store, the detector never changes. What cannot be read goes to `log`, and the rest stays in force. */
export async function followStore(
  base: Detector,
  store: ListStore | null,
  log: (message: string) => void,
): Promise<LiveDetector> {
  const ignore = (): void => {};
  const live = { current: base, reload, stop: ignore };
  let loading = Promise.resolve();

  // One load at a time, so that an older one never lands last. The watch reports the errors, once each.
  function reload(): Promise<void> {
    loading = loading.then(async () => {
      const lists = await store?.load({ onError: ignore }).catch(ignore);
      if (lists) live.current = base.withLists([...base.lists, ...lists]);
    });
    return loading;
  }

  if (store) live.stop = await store.watch(reload, { onError: (error) => log(messageOf(error)) });
  await loading;
  return live;
}
