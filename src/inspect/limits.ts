export interface Limits {
  /** For all that is gathered on one link. It starts when the link's turn comes. */
  timeoutMs: number;
  maxRedirects: number;
  /** Of a page, after decompression. Of a larger one the beginning is judged. */
  maxBytes: number;
  /** Links in progress at once. */
  concurrency: number;
  /** Requests to one host at once. */
  perHost: number;
}

export const DEFAULT_LIMITS: Readonly<Limits> = {
  timeoutMs: 15_000,
  maxRedirects: 10,
  maxBytes: 5_000_000,
  concurrency: 32,
  perHost: 6,
};

export const LIMIT_RANGES: Readonly<Record<keyof Limits, [min: number, max: number]>> = {
  timeoutMs: [1, 3_600_000],
  maxRedirects: [0, 100],
  maxBytes: [1, 10_000_000],
  concurrency: [1, 1000],
  perHost: [1, 1000],
};
