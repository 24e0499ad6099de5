const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const DAYS = [
  // 2004-05-14, 2001/03/22, 2007. 03. 02., 2001-Mar-22
  /^(?<year>\d{4})[-./] ?(?<month>\d\d?|[a-z]{3})[-./] ?(?<day>\d\d?)\.?/i,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?!\d)/,
  // 15-Jul-1985, 31 May 1999, 30.6.2006, 06-04-2004: registries that put the year last put the day first.
  /^(?<day>\d\d?)(?:st|nd|rd|th)?[-./ ](?<month>\d\d?|[a-z]{3,9})[-./ ](?<year>\d{4})/i,
  // Tue Dec 12 2000
  /^(?:[a-z]{3} )?(?<month>[a-z]{3,9}) +(?<day>\d\d?),? (?<year>\d{4})/i,
];
const TIME = /^[T ]+(\d\d):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?\(?(?:(JST)|(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?)?/i;
/** Nothing was registered before 1985: an earlier date stands for "unknown". */
const FIRST_YEAR = 1985;

function timeOfDay(text: string): number {
  const [, hours = 0, minutes = 0, seconds = 0, japan, sign, zoneHours = 0, zoneMinutes = 0] = TIME.exec(text) ?? [];
  const zone = japan ? 9 * 60 : (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return ((Number(hours) * 60 + Number(minutes) - zone) * 60 + Number(seconds)) * 1000;
}

/**
 * A registry's date as ISO 8601, or null. With no zone it is taken as UTC, where `Date.parse` would take the machine's.
 * @example parseDate('2000-08-29 10:22:50 (UTC+8)') // '2000-08-29T02:22:50.000Z'
 */
export function parseDate(text: string): string | null {
  const match = DAYS.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!match?.groups) return null;
  const { year, month, day } = match.groups;
  const monthIndex = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
  const midnight = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
  if (Number(year) < FIRST_YEAR || midnight.getUTCMonth() !== monthIndex) return null;
  return new Date(midnight.getTime() + timeOfDay(text.slice(match[0].length))).toISOString();
}
