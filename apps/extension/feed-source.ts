import { PhishsieveError } from '../../src/error.js';
import { PRESETS, type Preset } from '../../src/lists/presets.js';
import { ownerOf } from '../../src/url/owner.js';

export type FeedSource = Pick<Preset, 'url' | 'title' | 'refreshMinutes' | 'threat'>;

const OWN_FEED_REFRESH_MINUTES = 6 * 60;

/** The user's own feed is called by its host, since the rest of its address may hold a key. */
export function sourceOf(url: string): FeedSource {
  const preset = PRESETS.find((other) => other.url === url);
  return preset ?? { url, title: new URL(url).host, refreshMinutes: OWN_FEED_REFRESH_MINUTES };
}

/** Anyone on the way could rewrite a list that comes over plain HTTP. */
export function parseFeedUrl(text: string): string {
  const url = URL.parse(text.trim());
  const isLocal = url?.protocol === 'http:' && ownerOf(url.hostname).kind === 'private';
  if (url && (url.protocol === 'https:' || isLocal)) return url.href;
  throw new PhishsieveError(
    'invalid-feed',
    "A feed's address starts with https://, or with http:// on your own network.",
  );
}
