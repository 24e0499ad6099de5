/** What another app shares is posted to the service worker, so it reaches no server's log. */
import { del, get, set } from 'idb-keyval';
import type { Input } from '../engine/input.js';
import { database } from './database.js';

/** As in the manifest's `share_target`. */
export const SHARE_PATH = 'share';
const KEY = 'shared';

export function storeShared(form: FormData): Promise<void> {
  const files = form.getAll('files').filter((file): file is File => file instanceof File && file.size > 0);
  const [url, text, title] = ['url', 'text', 'title'].map((name) => String(form.get(name) ?? ''));
  // Android puts the link in `text`; others give it in both.
  const words = (text.includes(url) ? text : `${text}\n${url}`).trim() || title;
  return set(KEY, (files.length > 0 ? { files } : { text: words }) satisfies Input, database);
}

export async function takeShared(): Promise<Input | undefined> {
  const input = await get<Input>(KEY, database);
  await del(KEY, database);
  return input;
}
