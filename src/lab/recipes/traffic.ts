/** Whether a model survives URLs that were collected elsewhere and later. */
import { type Dataset, sampleOf } from '../dataset.js';
import { confusionOf, curveOf, ratesOf, recallAtFpr } from '../metrics.js';
import { shippedModel } from '../model.js';

/** At the model's own threshold, and at the one that flags 1% of these legitimate URLs. */
export interface TrafficFigures {
  rows: number;
  accuracy: number;
  recall: number;
  falsePositiveRate: number;
  recallAt1PercentFpr: number;
}

export interface ShippedFinding {
  method: 'traffic';
  model: 'shipped';
  accuracy: number;
  traffic: TrafficFigures;
}

const CAPPED_ROWS = 10_000;

/** Every model is tested on the same sample. */
export const trafficOf = (data: Dataset, isFull = false): Dataset => (isFull ? data : sampleOf(data, CAPPED_ROWS));

export function trafficFigures(scores: Float64Array, { labels }: Dataset, threshold?: number): TrafficFigures {
  const { accuracy, recall, falsePositiveRate } = ratesOf(confusionOf(scores, labels, threshold));
  const recallAt1PercentFpr = recallAtFpr(curveOf(scores, labels), 0.01).recall;
  return { rows: labels.length, accuracy, recall, falsePositiveRate, recallAt1PercentFpr };
}

export async function shippedOn(data: Dataset): Promise<ShippedFinding> {
  const { scores, threshold } = (await shippedModel()).predict(data);
  const traffic = trafficFigures(scores, data, threshold);
  return { method: 'traffic', model: 'shipped', accuracy: traffic.accuracy, traffic };
}
