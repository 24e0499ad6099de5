import type { Evidence, Missing } from '../page/evidence.js';
import { type Link, linkOrNull } from '../url/link.js';
import { type Chain, fetchableLink, followChain, NOT_HTTP, skipGap } from './chain.js';
import type { Context } from './context.js';
import { type DomainFacts, type Gap, gatherDomainFacts, platformGap } from './domain-facts.js';
import { createHostGate, type HostGate, inTurn, Turn } from './host-gate.js';
import { withDeadline } from './net/deadline.js';
import { Registry } from './registration/registry.js';

export interface Gathered extends Pick<Chain, 'read'> {
  evidence: Evidence;
}

const NO_TLS: Gap = { code: 'no-tls', message: 'The page is served without encryption.' };

/** Only then is it the same link with `http://` put before it. */
const lacksScheme = (input: string, link: Link): boolean =>
  link.href.startsWith('https:') && linkOrNull(`http://${input.trim()}`)?.href === link.href.replace('https:', 'http:');

const isGap = (value: object): value is Gap => 'code' in value;

/** Gathers the evidence on links. What cannot be had is listed under `missing`, and is no error. */
export class Gatherer {
  private readonly registry: Registry;
  private readonly overall: HostGate;

  constructor(private readonly context: Context) {
    this.registry = new Registry(context);
    this.overall = createHostGate(context.concurrency);
  }

  async gather(input: string, skipActing: boolean, signal: AbortSignal): Promise<Gathered> {
    const link = typeof input === 'string' ? fetchableLink(input) : null;
    if (link === null) return this.evidenceOf(input, { redirects: [], gap: NOT_HTTP });
    const skipped = skipActing && skipGap(link);
    if (skipped) return this.evidenceOf(input, { redirects: [], gap: skipped });
    return inTurn(this.overall, '', signal, async () => {
      const turn = new Turn(this.context.hostGate);
      // Waiting behind other links to the same host must not use up this one's time.
      await turn.moveTo(link.host, signal);
      try {
        return await withDeadline(this.context.timeoutMs, signal, (deadline) =>
          this.follow(input, link, skipActing, turn, deadline),
        );
      } finally {
        await turn.end();
      }
    });
  }

  /** Any hop may be the last, so the questions about its domain start with its request. */
  private async follow(
    input: string,
    first: Link,
    skipActing: boolean,
    turn: Turn,
    signal: AbortSignal,
  ): Promise<Gathered> {
    const asked = new Map<string, Promise<DomainFacts>>();
    const factsOf = (link: Link): Promise<DomainFacts> => {
      const key = `${link.host} ${platformGap(link)?.code}`;
      const facts = asked.get(key) ?? gatherDomainFacts(this.context, this.registry, link, signal);
      asked.set(key, facts);
      return facts;
    };
    const mayBePlain = lacksScheme(input, first);
    const chain = await followChain(this.context, first, { skipActing, mayBePlain, turn, signal, onHop: factsOf });
    await turn.end();
    // Nothing that a link has started outlives its place in the overall limit.
    await Promise.all(asked.values());
    return this.evidenceOf(input, chain, chain.end && (await factsOf(chain.end)));
  }

  private evidenceOf(
    url: string,
    { redirects, end, gap, page, read, certificate }: Chain,
    facts?: DomainFacts,
  ): Gathered {
    const isPlain = (page?.url ?? end?.href)?.startsWith('http:');
    const parts = {
      page: page ?? gap,
      certificate: (end && platformGap(end)) ?? certificate ?? (isPlain ? NO_TLS : gap),
      registration: facts?.registration ?? gap,
      // Whoever sends links to a service must not learn the addresses of its network.
      dns: gap?.code === 'private-address' ? gap : (facts?.dns ?? gap),
    };
    const missing: Missing[] = page && gap ? [{ part: 'page', code: gap.code, message: gap.message }] : [];
    const evidence: Evidence = { url, observedAt: new Date(this.context.now()).toISOString(), redirects };
    for (const [part, value] of Object.entries(parts) as [Missing['part'], object][]) {
      if (isGap(value)) missing.push({ part, code: value.code, message: value.message });
      else Object.assign(evidence, { [part]: value });
    }
    return { evidence: { ...evidence, missing }, read };
  }
}
