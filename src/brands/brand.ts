import { PhishsieveError } from '../error.js';
import { linkOrNull } from '../url/link.js';
import { words } from '../url/words.js';
import { BRAND_TABLE } from './table.js';
import { unicodeHost } from './unicode.js';

export interface Brand {
  /** The brand's real sites, the best known first. */
  domains: string[];
  /** `ordinary`: also an everyday word, as `orange` is. */
  keywords: { word: string; ordinary: boolean }[];
  /** The user named it, so the model has not seen it imitated. */
  custom: boolean;
}

export const KNOWN_BRANDS: readonly Brand[] = BRAND_TABLE.trim()
  .split('\n')
  .map((line) => {
    const [keywords, domains] = line.split('=').map(words);
    return {
      domains,
      keywords: keywords.map((word) => ({ word: word.replace('?', ''), ordinary: word.endsWith('?') })),
      custom: false,
    };
  });

/** A user's own brand, from its domain or any URL on it. */
export function customBrand(domain: string): Brand {
  const owner = typeof domain === 'string' ? linkOrNull(domain)?.owner : undefined;
  if (owner?.kind !== 'domain' && owner?.kind !== 'tenant') {
    throw new PhishsieveError(
      'invalid-brand',
      `A brand is a domain such as mybank.example, not ${JSON.stringify(domain)}.`,
    );
  }
  const word = unicodeHost(owner.name).replaceAll('-', '');
  const known = KNOWN_BRANDS.flatMap((brand) => brand.keywords).find((keyword) => keyword.word === word);
  return { domains: [owner.site], keywords: [known ?? { word, ordinary: false }], custom: true };
}
