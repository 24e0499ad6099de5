/**
 * Where "go back" leads. One step back in the tab's history is often the bad page itself, an entry that it added, or a
 * page that forwards to it. So each tab keeps a trail of the pages that the user chose to be on: those that got a
 * click or a key, and those left through the address bar.
 */
import type { WayBack } from '../messages.js';

export interface Stop {
  url: string;
  scope: string;
  /** The length of the tab's history there, as long as the tab has shown no other page since. */
  historyLength?: number;
}

const MAX_STOPS = 8;

/** A page that the tab has come back to ends the trail. */
export function afterArrival(trail: Stop[], url: string): Stop[] {
  const end = trail.findLastIndex((stop) => stop.url === url) + 1;
  return trail.slice(0, end || undefined).map(({ url, scope }) => ({ url, scope }));
}

/** A long stay on one site must not push out the page before it, so only the site's last page is kept. */
export function afterUse(trail: Stop[], stop: Stop): Stop[] {
  return [...trail.filter(({ scope }) => scope !== stop.scope), stop].slice(-MAX_STOPS);
}

/** Browsers drop the oldest entry from here on, so the length no longer tells what was added. */
const FULL_HISTORY = 50;

/** The latest stop that is on none of the `avoided` scopes. `historyLength` counts the warning too. */
export function wayBack(trail: Stop[], avoided: string[], historyLength: number): WayBack | null {
  const stop = trail.findLast(({ scope }) => !avoided.includes(scope));
  if (!stop) return null;
  const isPrevious = stop === trail.at(-1) && stop.historyLength === historyLength - 1 && historyLength < FULL_HISTORY;
  return { url: stop.url, isPrevious };
}
