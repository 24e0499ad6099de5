/** What an `EntryEditor` keeps of the text that was typed. Each throws a message for the user if it keeps nothing. */
import { customBrand } from '../../src/brands/brand.js';
import { PhishsieveError } from '../../src/error.js';
import { parseEntry } from '../../src/lists/entry.js';

export function readEntry(text: string): string {
  const entry = parseEntry(text);
  if (entry !== null) return entry;
  throw new PhishsieveError('invalid-entry', `"${text}" is not a domain or a link. Try one like bad.example.`);
}

export const readBrand = (text: string): string => customBrand(text).domains[0];
