import { parseEntry } from '../../src/lists/entry.js';
import { type Popularity, tooBroad } from '../../src/lists/guard.js';
import { linkOrNull } from '../../src/url/link.js';
import { opaqueKindOf } from '../../src/url/opaque.js';

/**
 * What "continue anyway" covers: all that the link's owner controls, or the one page where strangers share the site.
 * Scopes are compared whole, so that none can cover another.
 * @example scopeOf('https://a.shop.pages.dev/x') // 'shop.pages.dev'; 'bit.ly/3xK9aQz' for that link
 */
export function scopeOf(url: string, model?: Popularity): string {
  const link = linkOrNull(url);
  if (!link) return url;
  const { kind, site } = link.owner;
  const isShared = kind === 'domain' && (opaqueKindOf(link) !== null || tooBroad(site, model) !== null);
  return isShared ? (parseEntry(link.href) ?? link.href) : site;
}
