import { createReadStream } from 'node:fs';
import { messageOf, PhishsieveError } from '../error.js';
import { inflate } from '../text/inflate.js';
import { readTable, type Table } from './table.js';

/** A file's bytes, unzipped if its name ends in `.gz`. `-` is standard input. */
async function* readBytes(path: string): AsyncGenerator<Uint8Array> {
  const file = path === '-' ? process.stdin : createReadStream(path);
  try {
    yield* /\.gz$/i.test(path) ? inflate(file) : file;
  } catch (cause) {
    throw new PhishsieveError('file-unreadable', `Cannot read ${path}: ${messageOf(cause)}`, { cause });
  }
}

export function openTable(path: string): Promise<Table> {
  return readTable(readBytes(path), path === '-' ? 'Standard input' : path);
}
