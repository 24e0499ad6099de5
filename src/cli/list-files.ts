import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { messageOf, PhishsieveError } from '../error.js';
import { parseEntry } from '../lists/entry.js';
import { EntryIndexBuilder } from '../lists/entry-index.js';
import { coversTenants, type List } from '../lists/list.js';
import { lineBatches } from '../text/lines.js';
import { notify } from './exit.js';
import type { DetectorFlags } from './options.js';

async function readListFile(path: string, action: List['action']): Promise<List> {
  const builder = new EntryIndexBuilder();
  let lineNumber = 0;
  for await (const lines of lineBatches(createReadStream(path))) {
    for (const line of lines) {
      lineNumber++;
      const text = line.trim();
      if (text === '' || text[0] === '#') continue;
      const entry = parseEntry(text);
      if (entry === null) notify(`${path}, line ${lineNumber}: skipped, as it is not a domain, a host or a URL.`);
      else if (builder.add(entry) && action === 'allow' && coversTenants(entry)) {
        notify(`Allowing ${entry} also allows every site that anyone publishes under it.`);
      }
    }
  }
  return { name: basename(path), action, origin: 'user', index: builder.finish() };
}

/** The lists of `--block` and `--allow`. */
export async function readListFiles(flags: DetectorFlags): Promise<List[]> {
  const lists: List[] = [];
  for (const action of ['block', 'allow'] as const) {
    for (const path of flags[action] ?? []) {
      const list = await readListFile(path, action).catch((cause) => {
        throw new PhishsieveError('file-unreadable', `The list ${path} cannot be read: ${messageOf(cause)}`, { cause });
      });
      lists.push(list);
    }
  }
  return lists;
}
