type Vector = Float64Array;
type Objective = (point: Vector) => { value: number; gradient: Vector };

/** One past move, and how the gradient changed over it. */
interface Move {
  step: Vector;
  change: Vector;
}

const REMEMBERED_MOVES = 10;
const FLAT_GRADIENT = 1e-4;
const SHORTEST_STEP = 1e-12;

const dot = (a: Vector, b: Vector): number => a.reduce((sum, value, at) => sum + value * b[at], 0);
const plus = (a: Vector, factor: number, b: Vector): Vector => a.map((value, at) => value + factor * b[at]);

/** Limited-memory BFGS for a smooth convex function. Yields each better point until the slope is flat. */
export function* minimise(objective: Objective, start: Vector): Generator<Vector> {
  const moves: Move[] = [];
  let point = start;
  let here = objective(point);
  while (here.gradient.some((slope) => Math.abs(slope) > FLAT_GRADIENT)) {
    const uphill = newtonEstimate(here.gradient, moves);
    const promised = 1e-4 * dot(uphill, here.gradient);
    let length = 1;
    let there = objective(plus(point, -length, uphill));
    while (!(there.value <= here.value - length * promised)) {
      length /= 2;
      if (length < SHORTEST_STEP) return;
      there = objective(plus(point, -length, uphill));
    }
    const move = { step: uphill.map((value) => -length * value), change: plus(there.gradient, -1, here.gradient) };
    if (dot(move.step, move.change) > 0) moves.push(move);
    if (moves.length > REMEMBERED_MOVES) moves.shift();
    point = plus(point, 1, move.step);
    here = there;
    yield point;
  }
}

/** The gradient times the inverse Hessian that the moves imply: the two-loop recursion. */
function newtonEstimate(gradient: Vector, moves: Move[]): Vector {
  const latest = moves.at(-1);
  if (!latest) return gradient;
  const factors: number[] = [];
  let estimate = gradient;
  for (const { step, change } of moves.toReversed()) {
    factors.unshift(dot(step, estimate) / dot(step, change));
    estimate = plus(estimate, -factors[0], change);
  }
  const scale = dot(latest.step, latest.change) / dot(latest.change, latest.change);
  estimate = estimate.map((value) => scale * value);
  for (const [index, { step, change }] of moves.entries()) {
    estimate = plus(estimate, factors[index] - dot(change, estimate) / dot(step, change), step);
  }
  return estimate;
}
