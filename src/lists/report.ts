import type { TooBroad } from './guard.js';

export type SkipReason = TooBroad | 'unreadable' | 'unsupported' | 'not-web' | 'not-listed' | 'low-score' | 'withdrawn';

/** What each reason means, in words that follow a count. */
export const SKIP_REASONS: Readonly<Record<SkipReason, string>> = {
  platform: 'would block a whole platform',
  'top-site': 'would block a top site',
  private: 'on a private network',
  unreadable: 'not a domain, a host or a URL',
  unsupported: 'with a pattern or a condition that an entry cannot express',
  'not-web': 'of another kind, such as file hashes',
  'not-listed': 'listed for another purpose, such as exceptions',
  'low-score': "short of the feed's own score for phishing, or without one",
  withdrawn: 'expired, withdrawn or unverified',
};

export interface Skipped {
  reason: SkipReason;
  count: number;
  /** The first few, cut short. `line` is absent in a JSON document. */
  examples: { text: string; line?: number }[];
}

/** What reading a list found. */
export interface FeedReport {
  /** `lines`, `hosts`, `dnsmasq`, `unbound`, `rpz`, `adblock`, `table`, `json`, `sections`, `misp` or `stix`. */
  format: string;
  /** Distinct entries. */
  taken: number;
  /** Entries that had been taken already. */
  repeated: number;
  skipped: Skipped[];
  /** About allow entries that cover a platform's tenants. */
  warnings: string[];
  /** The day that the file's own header gives, as `2026-08-22`. */
  dated?: string;
}

export const skippedCount = (report: FeedReport): number => report.skipped.reduce((sum, { count }) => sum + count, 0);
