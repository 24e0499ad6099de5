import { LRUCache } from 'lru-cache';

export const KEEP_ANSWER_MS = 24 * 3_600_000;
const KEEP_FAILURE_MS = 30_000;

/** Remembers answers for a day and failures briefly. Callers that ask at the same time share one question. */
export function memoize<T>(now: () => number, ask: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const entries = new LRUCache<string, { answer: Promise<T>; until: number }>({ max: 20_000 });
  return (key) => {
    const known = entries.get(key);
    if (known && known.until > now()) return known.answer;
    const entry = { answer: ask(key), until: now() + KEEP_ANSWER_MS };
    entry.answer.catch(() => {
      entry.until = now() + KEEP_FAILURE_MS;
    });
    entries.set(key, entry);
    return entry.answer;
  };
}
