/** Feeds are kept compiled in IndexedDB, which takes bytes as they are: `chrome.storage` takes only JSON. */
import { createStore, del, entries, set } from 'idb-keyval';
import { contentOf, decodeContainer, encodeContainer } from '../../../src/container.js';
import { messageOf } from '../../../src/error.js';
import type { List } from '../../../src/lists/list.js';
import type { FeedStatus } from '../messages.js';
import { lazy } from './lazy.js';

export interface StoredFeed {
  status: FeedStatus;
  lists: List[];
}

const KIND = 'extension-feed';
const VERSION = 1;
const SUBJECT = 'The stored copy';

const store = createStore('phishsieve', 'feeds');

/** A damaged feed is due at once, and stops neither the others nor the model. */
function decode(bytes: Uint8Array): StoredFeed {
  try {
    return contentOf(decodeContainer(bytes, SUBJECT), KIND, VERSION, SUBJECT);
  } catch (error) {
    return { status: { triedAt: 0, error: messageOf(error) }, lists: [] };
  }
}

/** By address. */
export const storedFeeds = lazy(
  async () => new Map((await entries<string, Uint8Array>(store)).map(([url, bytes]) => [url, decode(bytes)])),
);

export async function saveFeed(url: string, feed: StoredFeed): Promise<void> {
  (await storedFeeds()).set(url, feed);
  await set(url, encodeContainer({ kind: KIND, version: VERSION, content: feed }), store);
}

export async function deleteFeed(url: string): Promise<void> {
  (await storedFeeds()).delete(url);
  await del(url, store);
}
