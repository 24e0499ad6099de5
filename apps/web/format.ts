const DAY = 86_400_000;
const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ['year', 365 * DAY],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', 3_600_000],
  ['minute', 60_000],
];

export const formatDay = (time: string): string =>
  new Date(time).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

/** `3 days ago` */
export function timeAgo(time: number | string): string {
  const age = Date.now() - new Date(time).getTime();
  const [unit, length] = UNITS.find(([, length]) => age >= length) ?? [];
  return unit && length ? new Intl.RelativeTimeFormat('en').format(-Math.floor(age / length), unit) : 'just now';
}

/** Rounded down, so that 1.000 means certain. */
export const formatScore = (score: number | null): string =>
  score === null ? '' : (Math.floor(score * 1000) / 1000).toFixed(3);
