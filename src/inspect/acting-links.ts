/** Links that do something when they are fetched, or tell the sender who got them. */
import { percentDecode, queryPairs } from '../url/encoding.js';
import type { Link } from '../url/link.js';
import { hasTrackerPath, opaqueKindOf } from '../url/opaque.js';
import { redactText } from '../url/redact.js';

const LEAVING =
  /unsub|(?<![a-z])opt[-_]?out|abmeld|abbestell|austragen|d[eé]sabonn|d[eé]sinscri|afmeld|uitschrijv|disiscri|descadastr|darse[-_]de[-_]baja/i;
const ACTING =
  /confirm|verif|validat|activat|(?<!p)reset|recover|approve|accept|decline|reject|cancel|delete|remove|invit|rsvp|magic|opt[-_]?in|subscri|preferences|log[-_]?out|sign[-_]?out|best[aä]e?tig|aktivier/i;
const SECRET_KEY = /^(?:.*token|otp|oobcode|jwt|ticket|nonce|(?:auth|login|access)[-_]?(?:key|code))$/i;
// The ids that Mailchimp, HubSpot, Marketo, Klaviyo, Eloqua, ConvertKit and others give each recipient.
const RECIPIENT_KEY = /^(?:mc_eid|_hsenc|mkt_tok|_kx|elq|(?:ck_)?(?:subscriber|recipient|contact)(?:[-_]?id)?|rid)$/i;
const CAMPAIGN_KEY = /^(?:utm_\w+|lang|locale|hl)$/i;
const TRACKER_HOST = /^(?:clicks?|links?|track(?:ing)?|trk|e?mail|url\d+)\./;

const NUMBER_OR_UUID = /\/\d{5}|[\da-f]{8}(?:-[\da-f]{4}){3}/i;

const isRandom = (run: string): boolean => (/\d/.test(run) && /[a-z]/i.test(run)) || /[a-z][A-Z].*[a-z][A-Z]/.test(run);

/** Holds what no person wrote: `8f3a9c0b21d47e65` or a UUID, but not `top-10-tips-for-2026`. */
function hasToken(text: string): boolean {
  return NUMBER_OR_UUID.test(text) || (text.match(/[a-z0-9]{12,64}/gi) ?? []).some(isRandom);
}

/**
 * Why fetching the link would act or identify its recipient, or null. `/verify` alone does neither, and is common in
 * phishing, so a verb counts only beside something that could say for whom. The fragment is never sent.
 * @example actionOf(linkOrNull('https://news.example/unsubscribe?u=7')) // 'may unsubscribe its recipient'
 */
export function actionOf(link: Link): string | null {
  const path = percentDecode(link.path);
  const sent = `${path}?${percentDecode(link.query)}`;
  const keys = queryPairs(link.query)
    .map((pair) => pair.split('=', 1)[0])
    .filter((key) => !CAMPAIGN_KEY.test(key));
  const said = `${link.owner.subdomain} ${sent}`;
  if (LEAVING.test(said)) return 'may unsubscribe its recipient';
  if (opaqueKindOf(link) === 'tracker' || hasTrackerPath(link) || (TRACKER_HOST.test(link.host) && hasToken(sent))) {
    return 'is a click tracker, which would report a click by its recipient';
  }
  // A short code is an id too: /invite/aB3x, /confirm/71
  const endsInCode = /\/(?:\d+|\w*[a-z][A-Z]\w*|\w*\d[a-zA-Z]\w*)\/?$/.test(path.slice(-64));
  if (ACTING.test(said) && (keys.length > 0 || hasToken(path) || endsInCode)) {
    return 'may confirm, reset or cancel something for its recipient';
  }
  if (keys.some((key) => SECRET_KEY.test(key))) return 'holds a token that may work only once';
  return keys.some((key) => RECIPIENT_KEY.test(key)) || redactText(sent) !== sent ? 'identifies its recipient' : null;
}
