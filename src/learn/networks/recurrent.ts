import { nn, numpy as np } from '@jax-js/jax';
import { directionsOf, GATES, type RecurrentBranch } from './architecture.js';
import { dropout, type Layer, linear, lookUp, multiplier, type Scope, selfAttention, type Tensor } from './layers.js';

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

/** The input's share of the gates: from a token in the first layer, and from the states below in the others. */
function inputGates(scope: Scope, cell: string, embedding?: Tensor): Layer {
  // With a wide embedding it is cheaper to work out the gates once for each token of the vocabulary.
  if (embedding && 2 * embedding.shape[0] < 3 * embedding.shape[1]) return lookUp(linear(scope, cell, embedding));
  const embed = embedding ? lookUp(embedding) : (input: Tensor): Tensor => input;
  const multiply = multiplier(scope.weight(`${cell}.kernel`));
  return (input) => multiply(embed(input)).add(scope.weight(`${cell}.bias`));
}

/** `tokens` holds a tensor for each position, so that all positions share the same compiled kernels. */
export function recurrent(scope: Scope, name: string, branch: RecurrentBranch, tokens: Tensor[]): Tensor {
  const [rows] = tokens[0].shape;
  const present = tokens.map((token) => token.ref.greater(0).astype(np.float32).reshape([rows, 1]));
  const join = (parts: Tensor[]): Tensor => (parts.length > 1 ? np.concatenate(parts, 1) : parts[0]);
  let directions: Tensor[][] = [];
  const stateAt = (at: number): Tensor => join(directions.map((states) => states[at].ref));

  for (let layer = 0; layer < branch.layers; layer++) {
    const inputs = layer === 0 ? tokens : tokens.map((_, at) => dropout(scope, `${name}.${layer}`, stateAt(at)));
    directions = directionsOf(branch).map((direction) => {
      const cell = `${name}.${layer}.${direction}`;
      const fromInput = inputGates(scope, cell, layer === 0 ? scope.weight(`${name}.embedding`) : undefined);
      const fromState = multiplier(scope.weight(`${cell}.recurrent`));
      const states: Tensor[] = [];
      let state: State = { hidden: np.zeros([rows, branch.units]), memory: np.zeros([rows, branch.units]) };
      for (let step = 0; step < tokens.length; step++) {
        const at = direction === 'forward' ? step : tokens.length - 1 - step;
        state = CELLS[branch.cell](fromInput(inputs[at].ref), fromState(state.hidden.ref), state, present[at].ref);
        states[at] = state.hidden;
      }
      return states;
    });
  }
  if (!branch.heads) return join(directions.map((states, backward) => states[backward ? 0 : tokens.length - 1]));
  const states = join(directions.map(joinRows));
  return selfAttention(scope, name, branch.heads, states, joinRows(present).reshape([tokens.length, rows]));
}
