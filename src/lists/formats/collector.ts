import { parseEntry } from '../entry.js';
import { EntryIndexBuilder } from '../entry-index.js';
import type { TooBroad } from '../guard.js';
import type { List, ListInfo } from '../list.js';
import type { FeedReport, SkipReason } from '../report.js';
import { allowWarning } from '../tenants.js';

/** What a format says about one of its entries. */
export interface Traits {
  /** An entry that is marked for the other action is skipped. */
  action?: ListInfo['action'];
  threat?: string;
  ignoreCase?: boolean;
}

const MAX_EXAMPLES = 20;
const MAX_EXAMPLE_LENGTH = 120;
const NO_TRAITS: Traits = {};
const MALWARE = /malware|ransom|stealer|trojan|botnet|backdoor|loader|payload|worm|\b(?:c2|apt|rat)\b/i;
// AsyncRAT, but not Emirates.
const REMOTE_ACCESS_TOOL = /[a-z]RAT\b/;

/** From a feed's tags or threat type. Phishing is what a block list means anyway. */
export function threatOf(tags: string): string | undefined {
  return !/phish/i.test(tags) && (MALWARE.test(tags) || REMOTE_ACCESS_TOOL.test(tags)) ? 'malware' : undefined;
}

/** Where each format's reader puts what it finds. It makes one list for each threat and each rule of letter case. */
export class Collector {
  readonly report: FeedReport = { format: 'lines', taken: 0, repeated: 0, skipped: [], warnings: [] };
  /** The line being read, where the format has lines. */
  line?: number;
  /** A download whose last row is broken was cut short. */
  endsInMidRow = false;
  private readonly parts: { threat?: string; ignoreCase: boolean; builder: EntryIndexBuilder }[] = [];

  constructor(
    readonly info: ListInfo,
    private readonly guard?: (entry: string) => TooBroad | null,
  ) {}

  take(text: unknown, traits: Traits = NO_TRAITS): void {
    if (traits.action && traits.action !== this.info.action) this.skip('not-listed', text);
    else {
      const entry = typeof text === 'string' ? parseEntry(text) : null;
      const problem = entry === null ? 'unreadable' : this.guard?.(entry);
      if (problem) this.skip(problem, entry ?? text);
      else this.add(entry as string, traits);
    }
  }

  skip(reason: SkipReason, what: unknown): void {
    const { skipped } = this.report;
    if (!skipped.some((kind) => kind.reason === reason)) skipped.push({ reason, count: 0, examples: [] });
    const kind = skipped.find((kind) => kind.reason === reason) as FeedReport['skipped'][number];
    if (kind.count++ >= MAX_EXAMPLES) return;
    const text = typeof what === 'string' ? what : (JSON.stringify(what) ?? '');
    kind.examples.push({ text: text.slice(0, MAX_EXAMPLE_LENGTH), line: this.line });
  }

  finish(): List[] {
    return this.parts.map(({ threat, builder }) => ({ ...this.info, threat, index: builder.finish() }));
  }

  private add(entry: string, traits: Traits): void {
    const isAllow = this.info.action === 'allow';
    if (
      !this.builderFor(isAllow ? undefined : (traits.threat ?? this.info.threat), traits.ignoreCase ?? false).add(entry)
    ) {
      this.report.repeated++;
      return;
    }
    this.report.taken++;
    const warning = isAllow && allowWarning(entry);
    if (warning) this.report.warnings.push(warning);
  }

  private builderFor(threat: string | undefined, ignoreCase: boolean): EntryIndexBuilder {
    for (const part of this.parts) if (part.threat === threat && part.ignoreCase === ignoreCase) return part.builder;
    const builder = new EntryIndexBuilder(ignoreCase);
    this.parts.push({ threat, ignoreCase, builder });
    return builder;
  }
}
