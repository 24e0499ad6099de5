import { readFile } from 'node:fs/promises';
import { messageOf, PhishsieveError } from '../error.js';

export function readModelBytes(path: string): Promise<Uint8Array> {
  return readFile(path).catch((cause) => {
    throw new PhishsieveError('file-unreadable', `The model file ${path} cannot be read: ${messageOf(cause)}`, {
      cause,
    });
  });
}
