/**
 * One verdict on the links of a message or a page.
 *
 * The thresholds allow a false alarm on one honest link in a hundred, so thirty links would flag a quarter of all
 * newsletters. Links of one site are one chance of error, not many; and with n sites, the odds of the worst are divided
 * by n. Named evidence is no matter of chance, and is not divided.
 */
import { quoted } from '../detect/reasons.js';
import { isFlagged, type Reason, SEVERITY, type Thresholds, type Verdict, verdictOf } from '../detect/result.js';
import type { Form, Unread } from '../extract/found.js';
import { linkOrNull } from '../url/link.js';
import type { Assessment, ScannedLink } from './result.js';

const NAMED_EVIDENCE = new Set([
  'blocklist',
  'text-mismatch',
  'attached-form',
  'lookalike',
  'user-info',
  'disguised-ip',
]);
/** A site with one of these raises no false alarm, so linking to it buys a phisher nothing. */
const CANNOT_ERR = /^(?:popular|allowlist|own-brand|private-host|opaque-.*)$/;
/** Nor does padding a message with hundreds of sites. */
const MAX_DIVISOR = 30;
const MAX_NAMED_PARTS = 10;

const NO_LINKS: Reason = { code: 'no-links', message: 'No links: not assessed.' };

type Ranked = { verdict: Verdict; score: number | null };

export const worstFirst = (a: Ranked, b: Ranked): number =>
  SEVERITY[b.verdict] - SEVERITY[a.verdict] || (b.score ?? 0) - (a.score ?? 0);

/** Who controls the link: `example.co.uk`, `shop.pages.dev`. For a script, its scheme. */
export function siteOf({ url }: Pick<ScannedLink, 'url'>): string | null {
  return url === null ? null : (linkOrNull(url)?.owner.site ?? url.slice(0, url.indexOf(':') + 1).toLowerCase());
}

/** The worst link of each site, worst first. */
export function worstOfEachSite(links: readonly ScannedLink[]): ScannedLink[] {
  const bySite = new Map<string | null, ScannedLink>();
  for (const link of links.toSorted(worstFirst)) {
    const site = siteOf(link);
    if (site !== null && !bySite.has(site)) bySite.set(site, link);
  }
  return [...bySite.values()];
}

function weigh(link: ScannedLink, divisor: number, thresholds: Thresholds): Ranked {
  if (!isFlagged(link.verdict)) return link;
  const own = link.score as number;
  const score = own / (own + divisor * (1 - own));
  const verdict = verdictOf(score, thresholds);
  if (divisor === 1 || verdict === link.verdict) return { verdict: link.verdict, score };
  // A score of exactly the threshold was given by a rule, not by the model.
  const staysFlagged =
    link.verdict === 'phishing' ||
    own === thresholds.suspicious ||
    link.reasons.some(({ code }) => NAMED_EVIDENCE.has(code));
  // A flagged link that was outweighed does not make its message clean.
  return staysFlagged
    ? { verdict: 'suspicious', score: Math.max(score, thresholds.suspicious) }
    : { verdict: 'unknown', score };
}

function linkReason(link: ScannedLink, verdict: Verdict, siteCount: number): Reason[] {
  const site = quoted(siteOf(link) as string);
  if (isFlagged(verdict)) return [{ code: 'flagged-link', message: `A link to ${site} is ${link.verdict}.` }];
  if (isFlagged(link.verdict)) {
    const message = `A link to ${site} is suspicious, but among ${siteCount} sites one such score is likely by chance.`;
    return [{ code: 'outweighed', message }];
  }
  return verdict === 'unknown' ? [{ code: 'hidden-link', message: `A link to ${site} hides what is behind it.` }] : [];
}

export function formReason({ attachment, hasPassword }: Form): Reason {
  const where = attachment ? `The attachment ${quoted(attachment)}` : 'The message';
  return { code: 'attached-form', message: `${where} holds a form${hasPassword ? ' that asks for a password' : ''}.` };
}

function unreadReasons(unread: readonly Unread[]): Reason[] {
  const messages = unread
    .slice(0, MAX_NAMED_PARTS)
    .map(({ attachment, reason }) =>
      attachment ? `Not read: ${quoted(attachment)}. ${reason}` : `Not read. ${reason}`,
    );
  if (unread.length > messages.length) messages.push(`Not read: ${unread.length - messages.length} more parts.`);
  return messages.map((message) => ({ code: 'unread', message }));
}

/** `sites` is as `worstOfEachSite` gives it. `forms` are those that are out of place. */
export function assess(
  sites: readonly ScannedLink[],
  { forms, unread }: { forms: readonly Form[]; unread: readonly Unread[] },
  thresholds: Thresholds,
): Assessment {
  const chances = sites.filter(
    (link) => isFlagged(link.verdict) || !link.reasons.some(({ code }) => CANNOT_ERR.test(code)),
  ).length;
  const divisor = Math.min(Math.max(chances, 1), MAX_DIVISOR);
  const [worst] = sites
    .map((link) => ({ link, weighed: weigh(link, divisor, thresholds) }))
    .sort((a, b) => worstFirst(a.weighed, b.weighed));
  let { verdict, score }: Ranked = worst?.weighed ?? { verdict: 'unknown', score: null };
  const reasons = worst ? linkReason(worst.link, verdict, sites.length) : [];

  const form = forms.find(({ hasPassword }) => hasPassword) ?? forms[0];
  if (form) reasons.unshift(formReason(form));
  if (form && !isFlagged(verdict)) [verdict, score] = ['suspicious', thresholds.suspicious];
  if (!form && !worst) reasons.push({ ...NO_LINKS });
  if (unread.length > 0 && verdict === 'clean') verdict = 'unknown';
  return { verdict, score, reasons: [...reasons, ...unreadReasons(unread)] };
}
