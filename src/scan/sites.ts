import { type CheckResult, isFlagged, type Reason } from '../detect/result.js';
import { detached } from './repeats.js';
import type { ScannedLink } from './result.js';
import { siteOf, worstFirst } from './weigh.js';

/** The verdict, score, reasons and URL are those of the site's worst link. A clean site has no reasons. */
export interface SiteSummary extends Pick<CheckResult, 'verdict' | 'score' | 'reasons' | 'url'> {
  site: string;
  /** Of links or requests. */
  count: number;
  flaggedCount: number;
  clients: string[];
  first: string | null;
  last: string | null;
}

/** Most sites have a few clients, for which an array is far smaller than a set. */
type Totals = Omit<SiteSummary, 'clients'> & { clients: string[] | Set<string> };

const FEW_CLIENTS = 16;
const NO_REASONS: Reason[] = [];

function judgementOf({
  verdict,
  score,
  reasons,
  url,
}: ScannedLink): Pick<Totals, 'verdict' | 'score' | 'reasons' | 'url'> {
  return { verdict, score, reasons: verdict === 'clean' ? NO_REASONS : detached(reasons), url: detached(url) };
}

/**
 * Sums links up by site. Its memory grows with the sites and their clients, not with the links.
 * @example
 * const sites = new SiteTally();
 * sites.add(result.links);
 * sites.summaries()[0]; // { site: 'bad.example', verdict: 'phishing', count: 3, clients: ['10.0.0.7'], ... }
 */
export class SiteTally {
  private readonly sites = new Map<string, Totals>();
  private readonly clients = new Map<string, string>();

  add(links: readonly ScannedLink[]): void {
    for (const link of links) {
      const site = siteOf(link);
      if (site === null) continue;
      const totals = this.sites.get(site) ?? this.begin(detached(site), link);
      if (worstFirst(link, totals) < 0) Object.assign(totals, judgementOf(link));
      totals.count++;
      totals.flaggedCount += Number(isFlagged(link.verdict));
      const { client, time } = link;
      if (client) this.addClient(totals, client);
      if (time && (totals.first === null || time < totals.first)) totals.first = time;
      if (time && (totals.last === null || time > totals.last)) totals.last = time;
    }
  }

  /** The worst first; among equals, the most visited. */
  summaries(): SiteSummary[] {
    const byVerdict = (a: Totals, b: Totals): number =>
      worstFirst({ verdict: a.verdict, score: a.count }, { verdict: b.verdict, score: b.count });
    return [...this.sites.values()].sort(byVerdict).map((totals) => ({ ...totals, clients: [...totals.clients] }));
  }

  private begin(site: string, link: ScannedLink): Totals {
    const totals: Totals = {
      site,
      ...judgementOf(link),
      count: 0,
      flaggedCount: 0,
      clients: [],
      first: null,
      last: null,
    };
    this.sites.set(site, totals);
    return totals;
  }

  private addClient(totals: Totals, name: string): void {
    const client = this.clients.get(name) ?? detached(name);
    this.clients.set(client, client);
    const { clients } = totals;
    if (clients instanceof Set) clients.add(client);
    else if (!clients.includes(client)) {
      totals.clients = clients.length < FEW_CLIENTS ? clients.concat(client) : new Set(clients).add(client);
    }
  }
}
