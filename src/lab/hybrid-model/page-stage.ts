import type { Detector } from '../../detect/detector.js';
import { CONTENT_FEATURES, valuesOf } from '../../features/page/features.js';
import { createRandom, pick } from '../../learn/random.js';
import { type HybridModelData, linearOf, type MarkupModel, markupLogOdds } from '../../page/hybrid-model.js';
import { copiesOf } from './copies.js';
import { fitMarkup, type MarkupScore, scoreMarkup } from './markup-stage.js';
import type { LabelledPage } from './pages.js';
import { foldsOf, hasContent, weightsOf } from './sample.js';
import { fitLinear, fitShift } from './shift.js';
import { thresholdsOf } from './thresholds.js';
import { urlLogOdds } from './url-score.js';

/** A page with the log-odds that the models of the fold that held it out give it. */
export interface HeldOutPage extends LabelledPage, MarkupScore {
  fold: number;
  url?: number;
}

export interface PageStage extends Pick<HybridModelData, 'markup' | 'content' | 'fusion'> {
  thresholds: Omit<HybridModelData['thresholds'], 'urlAndDomain'>;
  heldOut: HeldOutPage[];
}

/** Chance pairs that each legitimate URL enters. */
const PAIRS = 4;

/** `legitimateUrls` are the log-odds of links that are as hard as real traffic. */
export async function fitPageStage(
  pages: readonly LabelledPage[],
  detector: Detector,
  legitimateUrls: readonly number[],
  seed: number,
): Promise<PageStage> {
  const markup: MarkupModel[] = [];
  const heldOut: HeldOutPage[] = [];
  for (const [fold, { train, test }] of foldsOf(pages, seed).entries()) {
    markup.push(await fitMarkup([...train, ...copiesOf(train, detector.brands)], seed + fold));
    for (const [at, score] of scoreMarkup(markup[fold], test).entries()) {
      heldOut.push({ ...test[at], ...score, fold, url: urlLogOdds(detector, test[at].view.link) });
    }
  }

  const whole = heldOut.filter(hasContent);
  const wholeWeights = weightsOf(whole);
  const content = await fitShift(
    whole.map(({ trees, network, view, label }, at) => ({
      known: markupLogOdds(trees, network),
      values: valuesOf(CONTENT_FEATURES, view),
      label,
      weight: wholeWeights[at],
    })),
    10,
  );
  const pageLogOdds = (page: HeldOutPage, network: number): number =>
    markupLogOdds(page.trees, network) +
    (hasContent(page) ? linearOf(content, valuesOf(CONTENT_FEATURES, page.view)) : 0);

  const paired = heldOut.filter((page): page is HeldOutPage & { url: number } => page.url !== undefined);
  const pairedWeights = weightsOf(paired);
  const rows = paired.map((page, at) => ({
    values: [page.url, pageLogOdds(page, page.named)],
    label: page.label,
    weight: pairedWeights[at],
  }));
  const fusion = await fitLinear(rows, 1);

  // The collections' own addresses are mostly those of well-known sites, and would set the thresholds too low.
  const legitimate = rows.filter(({ label }) => !label).map(({ values }) => values);
  const random = createRandom(seed);
  const byChance = legitimateUrls.flatMap((url) =>
    Array.from({ length: PAIRS }, () => [url, pick(legitimate, random)[1]]),
  );
  const thresholds = {
    page: thresholdsOf(heldOut.filter(({ label }) => !label).map((page) => pageLogOdds(page, page.network))),
    urlAndPage: thresholdsOf(...[legitimate, byChance].map((set) => set.map((values) => linearOf(fusion, values)))),
  };
  return { markup, content, fusion, thresholds, heldOut };
}
