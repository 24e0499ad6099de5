/** The published networks as learners. jax-js is loaded only when one is fitted. */
import type { Examples } from '../data.js';
import type { Learner } from '../learner.js';
import type { Architecture, DenseLayer, NetworkModel, RecurrentBranch } from './architecture.js';
import type { Training } from './fit.js';

type RecurrentOptions = Partial<Training & Omit<RecurrentBranch, 'kind' | 'cell'>>;

const TRAINING: Training = { epochs: 50, batchSize: 64, learningRate: 0.001, patience: 5 };

/**
 * A learner for any architecture, which may depend on the number of columns.
 *
 * @example
 * network((columns) => ({ branches: [{ kind: 'features', columns, layers: [] }], head: [{ units: 8 }] }), { epochs: 10 });
 */
export function network(
  design: (columns: number) => Architecture,
  training: Partial<Training> = {},
): Learner<NetworkModel> {
  return async (train: Examples, context) => {
    const { fitNetwork } = await import('./fit.js');
    return fitNetwork(design(train.matrix.columns), { ...TRAINING, ...training }, train, context);
  };
}

/** The layers of the `tabular-mlp` method. */
export const TABULAR_LAYERS: DenseLayer[] = [
  { units: 300, batchNorm: true, dropout: 0.4 },
  { units: 100, batchNorm: true },
];

/** The layers of the `url-mlp` method. */
export const URL_LAYERS: DenseLayer[] = [{ units: 64 }, { units: 32 }, { units: 16 }];

/** The layers after a fusion's join. Its softmax over two classes is the sigmoid of one output. */
export const FUSION_HEAD: DenseLayer[] = [{ units: 64, dropout: 0.3 }, { units: 32 }];

/** @example mlp({ layers: URL_LAYERS, epochs: 20 }) */
export function mlp({
  layers = TABULAR_LAYERS,
  ...training
}: Partial<Training> & { layers?: DenseLayer[] } = {}): Learner<NetworkModel> {
  return network((columns) => ({ branches: [{ kind: 'features', columns, layers }], head: [] }), training);
}

function recurrentNetwork(
  published: RecurrentBranch,
  head: DenseLayer[],
  options: RecurrentOptions,
): Learner<NetworkModel> {
  const { epochs, batchSize, learningRate, patience, weightDecay, anneal, ...sizes } = { ...TRAINING, ...options };
  const training = { epochs, batchSize, learningRate, patience, weightDecay, anneal };
  return network(() => ({ branches: [{ ...published, ...sizes }], head }), training);
}

const CHARACTER_READER = { kind: 'recurrent', maxLength: 96, layers: 1, dropout: 0.3 } as const;

/** @example lstm({ bidirectional: true, units: 64 }) */
export function lstm(options: RecurrentOptions = {}): Learner<NetworkModel> {
  const published = { ...CHARACTER_READER, cell: 'lstm', embedding: 256, units: 256, bidirectional: false } as const;
  return recurrentNetwork(published, [], options);
}

/** @example attentionGru({ units: 16, heads: 2 }) */
export function attentionGru(options: RecurrentOptions = {}): Learner<NetworkModel> {
  const published = {
    ...CHARACTER_READER,
    cell: 'gru',
    embedding: 32,
    units: 32,
    bidirectional: true,
    heads: 4,
  } as const;
  return recurrentNetwork(published, [{ units: 32 }], { learningRate: 0.003, ...options });
}

/**
 * A CNN and an LSTM over each row's text, joined with its features. For other inputs, such as a page's tokens, give
 * `network` branches of your own.
 *
 * @example fusion({ epochs: 10 })
 */
export function fusion({
  maxLength = 96,
  ...training
}: Partial<Training> & { maxLength?: number } = {}): Learner<NetworkModel> {
  return network(
    (columns) => ({
      branches: [
        { kind: 'convolution', maxLength, embedding: 16, filters: 64, width: 5 },
        { kind: 'recurrent', cell: 'lstm', maxLength, embedding: 16, units: 32, layers: 1, bidirectional: false },
        { kind: 'features', columns, layers: [{ units: 64 }] },
      ],
      head: FUSION_HEAD,
    }),
    { learningRate: 0.003, ...training },
  );
}
