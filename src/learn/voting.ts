import type { Fitted, Learner } from './learner.js';

export interface VotingModel {
  type: 'voting';
  /** `soft` averages the members' probabilities. `hard` counts their votes, and a tie goes to the soft vote. */
  vote: 'hard' | 'soft';
  members: Fitted[];
}

/**
 * @example
 * const learner = voting('soft', [(train, context) => fitForest(train, {}, context), mlp()]);
 */
export function voting(vote: VotingModel['vote'], learners: Learner[]): Learner<VotingModel> {
  return async (train, context) => {
    const members: Fitted[] = [];
    for (const learner of learners) {
      if (members.length === 0 || !context.signal?.aborted) members.push(await learner(train, context));
    }
    return { type: 'voting', vote, members };
  };
}

/** In a hard vote the mean probability counts as one more, divisible vote: enough to break a tie and no more. */
export function countVotes(vote: VotingModel['vote'], probabilities: Float64Array[]): Float64Array {
  const members = probabilities.length;
  return probabilities[0].map((_, row) => {
    let sum = 0;
    let votes = 0;
    for (const member of probabilities) {
      sum += member[row];
      votes += Number(member[row] >= 0.5);
    }
    return vote === 'soft' ? sum / members : (votes + sum / members) / (members + 1);
  });
}
