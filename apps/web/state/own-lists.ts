import { saved } from './saved.js';

export type Action = 'block' | 'allow';

export const ownLists = {
  block: saved<string[]>('block', []),
  allow: saved<string[]>('allow', []),
  brands: saved<string[]>('brands', []),
};

/** Sets one of the two lists. The other gives up the same entries, or a new allow entry would lose the tie. */
export function setEntries(action: Action, entries: string[]): void {
  const other = ownLists[action === 'block' ? 'allow' : 'block'];
  const taken = new Set(entries);
  ownLists[action].value = entries;
  other.value = other.value.filter((entry) => !taken.has(entry));
}
