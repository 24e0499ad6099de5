import { nn, numpy as np } from '@jax-js/jax';
import { directionsOf, GATES, type RecurrentBranch, vocabularyOf } from './architecture.js';
import { dropout, linear, lookUp, type Scope, selfAttention, type Tensor } from './layers.js';

interface State {
  hidden: Tensor;
  memory: Tensor;
}

/** `present` is 0 for a row that is padded at this position, whose hidden state passes through. */
type Cell = (fromInput: Tensor, fromState: Tensor, state: State, present: Tensor) => State;

const towards = (from: Tensor, to: Tensor, share: Tensor): Tensor => from.ref.add(to.sub(from.ref).mul(share));

const CELLS: Record<RecurrentBranch['cell'], Cell> = {
  lstm(fromInput, fromState, { hidden, memory }, present) {
    const [input, forget, candidate, output] = np.split(fromState.add(fromInput), GATES.lstm, 1);
    const next = nn
      .sigmoid(forget)
      .mul(memory.ref)
      .add(nn.sigmoid(input).mul(np.tanh(candidate)))
      .mul(present.ref);
    return { hidden: towards(hidden, nn.sigmoid(output).mul(np.tanh(next.ref)), present), memory: next };
  },
  gru(fromInput, fromState, { hidden, memory }, present) {
    const [update, reset, candidate] = np.split(fromInput, GATES.gru, 1);
    const [updateState, resetState, candidateState] = np.split(fromState, GATES.gru, 1);
    const proposed = np.tanh(candidate.add(nn.sigmoid(reset.add(resetState)).mul(candidateState)));
    return { hidden: towards(hidden, proposed, nn.sigmoid(update.add(updateState)).mul(present)), memory };
  },
};

/** jax-js reads every part for each element that it joins, so many parts are joined as a tree. */
function joinRows(parts: Tensor[]): Tensor {
  if (parts.length === 1) return parts[0].ref;
  const half = parts.length >> 1;
  return np.concatenate([joinRows(parts.slice(0, half)), joinRows(parts.slice(half))]);
}

/** The input's share of the gates, at each position. */
function embeddedGates(scope: Scope, table: Tensor, cell: string, branch: RecurrentBranch, tokens: Tensor[]): Tensor[] {
  // With a wide embedding it is cheaper to work out the gates once for each token of the vocabulary.
  if (2 * vocabularyOf(branch) < 3 * branch.embedding) {
    const gates = linear(scope, cell, table);
    return tokens.map((token) => lookUp(gates.ref, token.ref));
  }
  return tokens.map((token) => linear(scope, cell, lookUp(table.ref, token.ref)));
}

/** `tokens` holds a tensor for each position, so that all positions share the same compiled kernels. */
export function recurrent(scope: Scope, name: string, branch: RecurrentBranch, tokens: Tensor[]): Tensor {
  const [rows] = tokens[0].shape;
  const present = tokens.map((token) => token.ref.greater(0).astype(np.float32).reshape([rows, 1]));
  const join = (parts: Tensor[]): Tensor => (parts.length > 1 ? np.concatenate(parts, 1) : parts[0]);
  let directions: Tensor[][] = [];
  const stateAt = (at: number): Tensor => join(directions.map((states) => states[at].ref));

  for (let layer = 0; layer < branch.layers; layer++) {
    const below = layer > 0 && tokens.map((_, at) => dropout(scope, stateAt(at), branch.dropout));
    directions = directionsOf(branch).map((direction) => {
      const cell = `${name}.${layer}.${direction}`;
      const gates = below
        ? below.map((input) => linear(scope, cell, input.ref))
        : embeddedGates(scope, scope.weight(`${name}.embedding`), cell, branch, tokens);
      const states: Tensor[] = [];
      let state: State = { hidden: np.zeros([rows, branch.units]), memory: np.zeros([rows, branch.units]) };
      for (let step = 0; step < tokens.length; step++) {
        const at = direction === 'forward' ? step : tokens.length - 1 - step;
        const fromState = np.matmul(state.hidden.ref, scope.weight(`${cell}.recurrent`));
        state = CELLS[branch.cell](gates[at], fromState, state, present[at].ref);
        states[at] = state.hidden;
      }
      return states;
    });
  }
  if (!branch.heads) return join(directions.map((states, backward) => states[backward ? 0 : tokens.length - 1]));
  const states = join(directions.map(joinRows));
  return selfAttention(scope, name, branch.heads, states, joinRows(present).reshape([tokens.length, rows]));
}
