/** The only code of the extension that uses the network. */
import { messageOf, PhishsieveError } from '../../../src/error.js';
import { type Feed, looksCutShort, readFeed } from '../../../src/lists/feed.js';
import { sourceOf } from '../feed-source.js';
import type { FeedStatus } from '../messages.js';
import { deleteFeed, type StoredFeed, saveFeed, storedFeeds } from './feed-store.js';
import { urlModel } from './models.js';
import { paced } from './paced.js';
import { currentSettings } from './settings.js';

const ALARM = 'feeds';
const ALARM_MINUTES = 15;
/** Chromium ends a worker that spends five minutes on one event. */
const DOWNLOAD_MS = 4 * 60_000;
/** It also ends one that has called no extension API for 30 seconds. */
const KEEP_ALIVE_MS = 20_000;
const RETRY_MINUTES = 60;

async function download(url: string): Promise<Feed> {
  const { title, threat } = sourceOf(url);
  const response = await fetch(url, {
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    cache: 'no-cache',
    signal: AbortSignal.timeout(DOWNLOAD_MS),
  }).catch((cause) => {
    throw new PhishsieveError('feed-unreachable', `${title} could not be reached.`, { cause });
  });
  if (!response.ok) throw new PhishsieveError('feed-status', `${title} answered with status ${response.status}.`);
  return readFeed(response.body ? paced(response.body) : '', { name: title, threat, model: await urlModel() });
}

/** After a failure the old entries stay in force. */
async function nextCopy(url: string, old: StoredFeed | undefined): Promise<StoredFeed> {
  const triedAt = Date.now();
  const keepAlive = setInterval(() => chrome.runtime.getPlatformInfo(), KEEP_ALIVE_MS);
  try {
    const { lists, report } = await download(url);
    const before = old?.status.report;
    if (before && looksCutShort(before, report)) {
      throw new PhishsieveError(
        'feed-shrunk',
        `The new copy has ${report.taken} entries where the last had ${before.taken}, so it may be cut short. To take it, turn the feed off and on.`,
      );
    }
    return { lists, status: { triedAt, updatedAt: triedAt, report } };
  } catch (error) {
    return { lists: old?.lists ?? [], status: { ...old?.status, triedAt, error: messageOf(error) } };
  } finally {
    clearInterval(keepAlive);
  }
}

const isOn = async (url: string): Promise<boolean> => (await currentSettings()).feeds.includes(url);

async function replaceCopy(url: string): Promise<void> {
  if (!(await isOn(url))) return;
  const feed = await nextCopy(url, (await storedFeeds()).get(url));
  if (await isOn(url)) await saveFeed(url, feed);
}

const running = new Map<string, Promise<void>>();

export function refreshFeed(url: string): Promise<void> {
  const refresh = running.get(url) ?? replaceCopy(url).finally(() => running.delete(url));
  running.set(url, refresh);
  return refresh;
}

function isDue(url: string, status: FeedStatus | undefined): boolean {
  if (!status) return true;
  const minutes = Math.min(sourceOf(url).refreshMinutes, status.error ? RETRY_MINUTES : Number.POSITIVE_INFINITY);
  // The alarm never rings exactly on time, and the clock may have been put back.
  return Math.abs(Date.now() - status.triedAt) >= (minutes - 1) * 60_000;
}

export async function refreshDueFeeds(): Promise<void> {
  const stored = await storedFeeds();
  for (const url of (await currentSettings()).feeds) {
    if (isDue(url, stored.get(url)?.status)) await refreshFeed(url);
  }
}

/** Drops the feeds that are off, and keeps an alarm only while one is on. A browser may lose alarms when it restarts. */
export async function scheduleFeeds(): Promise<void> {
  const { feeds } = await currentSettings();
  for (const url of (await storedFeeds()).keys()) if (!feeds.includes(url)) await deleteFeed(url);
  if (feeds.length === 0) await chrome.alarms.clear(ALARM);
  else if (!(await chrome.alarms.get(ALARM))) {
    await chrome.alarms.create(ALARM, { delayInMinutes: 1, periodInMinutes: ALARM_MINUTES });
  }
}
