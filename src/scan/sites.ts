import { type CheckResult, isFlagged } from '../detect/result.js';
import type { ScannedLink } from './result.js';
import { siteOf, worstFirst } from './weigh.js';

/** The verdict, score, reasons and URL are those of the site's worst link. */
export interface SiteSummary extends Pick<CheckResult, 'verdict' | 'score' | 'reasons' | 'url'> {
  site: string;
  /** Of links or requests. */
  count: number;
  flaggedCount: number;
  clients: string[];
  first: string | null;
  last: string | null;
}

type Totals = Omit<SiteSummary, 'clients'> & { clients: Set<string> };

/** A string cut from a larger one keeps all of that one in memory. */
const detached = structuredClone;

const judgementOf = ({
  verdict,
  score,
  reasons,
  url,
}: ScannedLink): Pick<SiteSummary, keyof CheckResult & keyof SiteSummary> => detached({ verdict, score, reasons, url });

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
      if (client) totals.clients.add(this.clients.get(client) ?? this.remember(detached(client)));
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
      clients: new Set(),
      first: null,
      last: null,
    };
    this.sites.set(site, totals);
    return totals;
  }

  private remember(client: string): string {
    this.clients.set(client, client);
    return client;
  }
}
