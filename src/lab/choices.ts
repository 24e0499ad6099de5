/** Names that the command line offers. They stand apart so that `--help` loads no learner. */

export const LAB_LEARNERS = [
  'boosting',
  'depth-wise-boosting',
  'symmetric-boosting',
  'forest',
  'adaboost',
  'soft-voting',
  'hard-voting',
  'logistic',
  'mlp',
  'small-mlp',
  'lstm',
  'bilstm',
  'attention-gru',
  'fusion',
] as const;

export type LabLearnerName = (typeof LAB_LEARNERS)[number];

/** `shipped` is the design of the model in the package. */
export const LEARNER_NAMES = [...LAB_LEARNERS, 'shipped'] as const;

export type LearnerName = (typeof LEARNER_NAMES)[number];

export const SPLITS = ['site', 'stratified', 'time'] as const;

export const SEARCHES = ['grid', 'random', 'daoa'] as const;
