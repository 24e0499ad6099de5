import { expect, it } from 'vitest';
import { makeExamples } from '../../../test/support/examples.js';
import { fitBoosting } from './boosting.js';
import { packedLogOdds, packTrees } from './packed.js';
import { boostedLogOdds } from './predict.js';

it('scores as the trees that were packed do, early leaves and an odd count included', async () => {
  const examples = makeExamples(400, 3, ([a, b]) => a > 0.3 !== b > 0.6);
  const model = await fitBoosting(examples, { growth: 'depth-wise', maxDepth: 5, rounds: 7 }, { seed: 1 });
  const packed = packTrees(model, 5);
  for (const [row, logOdds] of boostedLogOdds(model, examples.matrix).entries()) {
    expect(packedLogOdds(packed, examples.matrix.values.subarray(row * 3))).toBeCloseTo(logOdds, 9);
  }
});
