import type { Learner } from '../learn/learner.js';
import { fitLogistic } from '../learn/logistic.js';
import { attentionGru, fusion, lstm, mlp, TABULAR_LAYERS, URL_LAYERS } from '../learn/networks/learners.js';
import type { Scaling } from '../learn/scaling.js';
import { fitAdaBoost } from '../learn/trees/adaboost.js';
import { fitBoosting } from '../learn/trees/boosting.js';
import { fitForest } from '../learn/trees/forest.js';
import type { Shape } from '../learn/trees/growth.js';
import { type VotingModel, voting } from '../learn/voting.js';
import type { LabLearnerName } from './choices.js';
import type { SettingName, Settings } from './settings.js';

export interface LearnerEntry {
  create(settings: Settings): Learner;
  /** Whether it reads a matrix of features, the URL's characters, or both. */
  reads: 'features' | 'text' | 'both';
  /** The scaling that it needs. */
  scale: Scaling;
  settings: SettingName[];
  /** What tuning tries. Random search and DAOA also try the values between fractions. */
  grid: Partial<Record<SettingName, number[]>>;
}

const ON_FEATURES = { reads: 'features', scale: 'none' } as const;
const NETWORK: SettingName[] = ['epochs', 'batchSize', 'learningRate', 'patience', 'weightDecay'];
const RECURRENT: SettingName[] = [...NETWORK, 'units', 'embedding', 'layers', 'dropout', 'maxLength'];
const NETWORK_GRID = { learningRate: [0.0003, 0.001, 0.003], batchSize: [32, 128] };

const boosting = (growth: Shape['growth'], size: LearnerEntry['grid']): LearnerEntry => ({
  ...ON_FEATURES,
  create: (settings) => (train, context) => fitBoosting(train, { rounds: 500, ...settings, growth }, context),
  settings: [
    'rounds',
    'learningRate',
    'maxDepth',
    'maxLeaves',
    'l2',
    'minLeafRows',
    'rowShare',
    'columnShare',
    'patience',
  ],
  grid: { learningRate: [0.03, 0.1, 0.2], columnShare: [0.4, 1], ...size },
});

const forest: LearnerEntry = {
  ...ON_FEATURES,
  create: (settings) => (train, context) => fitForest(train, settings, context),
  settings: ['trees', 'maxDepth', 'minLeafWeight', 'columnShare'],
  grid: { columnShare: [0.1, 0.2, 0.4], minLeafWeight: [1, 2, 5] },
};

const adaboost: LearnerEntry = {
  ...ON_FEATURES,
  create: (settings) => (train, context) => fitAdaBoost(train, settings, context),
  settings: ['rounds', 'learningRate', 'maxDepth'],
  grid: { rounds: [50, 100, 300], learningRate: [0.3, 1] },
};

const vote = (kind: VotingModel['vote']): LearnerEntry => ({
  ...ON_FEATURES,
  create: (settings) => voting(kind, [forest.create(settings), adaboost.create(settings)]),
  settings: ['trees', 'columnShare', 'rounds', 'learningRate'],
  grid: { columnShare: [0.1, 0.2, 0.4], rounds: [50, 100, 300] },
});

const onFeatures = (create: LearnerEntry['create']): LearnerEntry => ({
  create,
  reads: 'features',
  scale: 'standard',
  settings: NETWORK,
  grid: NETWORK_GRID,
});

const onText = (create: LearnerEntry['create']): LearnerEntry => ({
  create,
  reads: 'text',
  scale: 'none',
  settings: RECURRENT,
  grid: { ...NETWORK_GRID, dropout: [0.1, 0.4] },
});

export const LEARNERS: Record<LabLearnerName, LearnerEntry> = {
  boosting: boosting('leaf-wise', { maxLeaves: [15, 31, 63] }),
  'depth-wise-boosting': boosting('depth-wise', { maxDepth: [4, 6, 8] }),
  'symmetric-boosting': boosting('symmetric', { maxDepth: [4, 6, 8] }),
  forest,
  adaboost,
  'soft-voting': vote('soft'),
  'hard-voting': vote('hard'),
  logistic: {
    create: (settings) => (train, context) => fitLogistic(train, settings, context),
    reads: 'features',
    scale: 'standard',
    settings: ['l2', 'iterations'],
    grid: { l2: [0.01, 0.1, 1, 10, 100] },
  },
  mlp: onFeatures((settings) => mlp({ ...settings, layers: TABULAR_LAYERS })),
  'small-mlp': onFeatures((settings) => mlp({ ...settings, layers: URL_LAYERS })),
  lstm: onText(lstm),
  bilstm: onText((settings) => lstm({ ...settings, bidirectional: true })),
  'attention-gru': onText(attentionGru),
  fusion: { ...onFeatures(fusion), reads: 'both', settings: [...NETWORK, 'maxLength'] },
};
