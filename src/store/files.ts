import { createReadStream } from 'node:fs';
import { messageOf, PhishsieveError } from '../error.js';

export async function* fileBytes(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(path);
  } catch (cause) {
    throw new PhishsieveError('file-unreadable', `The list ${path} cannot be read: ${messageOf(cause)}`, { cause });
  }
}

export function isMissing(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOENT' || code === 'ENOTDIR';
}
