/** The names stand apart from the recipes, so that `--help` loads no learner. */
export const METHODS = ['url-mlp', 'voting', 'tabular-mlp', 'lstm', 'attention-gru', 'hybrid'] as const;

export type Method = (typeof METHODS)[number];
