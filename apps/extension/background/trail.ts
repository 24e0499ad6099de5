/**
 * Where "go back" leads. One step back in the tab's history is often the bad page itself, an entry that it added, or a
 * page that forwards to it. So each tab keeps a trail of the pages that the user chose to be on: those that got a
 * click or a key, and those left through the address bar.
 */
import type { Place, WayBack } from '../messages.js';

export interface Stop extends Place {
  scope: string;
}

const MAX_STOPS = 8;
/** Browsers drop the oldest entry from here on, which moves all the others. */
const FULL_HISTORY = 50;

/** A page that the tab has come back to ends the trail. A position holds only while entries are added after it. */
export function afterArrival(trail: Stop[], { url, position = 0 }: Place): Stop[] {
  const end = trail.findLastIndex((stop) => stop.url === url) + 1;
  return trail
    .slice(0, end || undefined)
    .map((stop) => (position > (stop.position ?? 0) ? stop : { url: stop.url, scope: stop.scope }));
}

/** A long stay on one site must not push out the page before it, so only the site's last page is kept. */
export function afterUse(trail: Stop[], stop: Stop): Stop[] {
  return [...trail.filter(({ scope }) => scope !== stop.scope), stop].slice(-MAX_STOPS);
}

/** From the warning at `position` to the latest stop that is on none of the `avoided` scopes. */
export function wayBack(trail: Stop[], avoided: string[], position: number): WayBack | null {
  const stop = trail.findLast(({ scope }) => !avoided.includes(scope));
  if (!stop) return null;
  const steps = position - (stop.position ?? position);
  return steps > 0 && position < FULL_HISTORY ? { url: stop.url, steps } : { url: stop.url };
}
