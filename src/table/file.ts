import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf, PhishsieveError } from '../error.js';
import { readTable, type Table } from './table.js';

/** A file's bytes, unzipped if its name ends in `.gz`. `-` is standard input. */
async function* readBytes(path: string): AsyncGenerator<Uint8Array> {
  const file = path === '-' ? process.stdin : createReadStream(path);
  try {
    // The pipeline hands its errors to the last stream, and so to this loop.
    yield* /\.gz$/i.test(path) ? pipeline(file, createGunzip({ chunkSize: 2 ** 16 }), () => {}) : file;
  } catch (cause) {
    throw new PhishsieveError('file-unreadable', `Cannot read ${path}: ${messageOf(cause)}`, { cause });
  }
}

export function openTable(path: string): Promise<Table> {
  return readTable(readBytes(path), path === '-' ? 'Standard input' : path);
}
