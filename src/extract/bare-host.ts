import { parse } from 'tldts';
import { words } from '../url/words.js';

/** Country suffixes that more often end a file's name: `setup.py`, `README.md`. */
const FILE_ENDINGS = new Set(words('ac ai am cc cf la md mk ml mm mo mov pl pm ps py rs sh so sv tf zip'));

/** Those that more often start a sentence whose space was lost, or name a property: `done.it`, `user.id`. */
const WORDS = new Set(words('ad al as at be by do id im in is it me ms my no re to us'));

/** Most longer suffixes are words too (`user.name`, `window.open`), so only these make a link by themselves. */
const PLAIN_SUFFIXES = new Set(
  words('com net org edu gov info biz xyz top icu cfd sbs cyou shop online site app dev vip buzz example рф'),
);

/** How much the surroundings say that a dotted name is a host. */
export type Hint = 'marked' | 'own-line' | 'none';

/** Whether a name without a scheme is a host. `marked`: it has a path, `www.` or defanged dots. */
export function isHost(name: string, hint: Hint): boolean {
  const written = name.slice(name.lastIndexOf('.') + 1);
  const ending = written.toLowerCase();
  if (/^\d+$/.test(ending)) return hint === 'marked' && /^(?:\d{1,3}\.){3}\d{1,3}$/.test(name);
  const { domain, isIcann, isPrivate, publicSuffix } = parse(name.toLowerCase(), {
    extractHostname: false,
    allowPrivateDomains: true,
  });
  if (domain === null || !(isIcann || isPrivate || ending === 'example' || ending === 'test')) return false;
  if (hint === 'marked' || publicSuffix !== ending) return true;
  if (FILE_ENDINGS.has(ending)) return false;
  if (hint === 'own-line') return true;
  // In `the end.Top tips`, a sentence begins.
  if (written !== ending && name !== name.toUpperCase()) return false;
  return PLAIN_SUFFIXES.has(ending) || (ending.length === 2 && !WORDS.has(ending));
}
