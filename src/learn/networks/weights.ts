import type { Random } from '../random.js';
import { GATES, type Parameter } from './architecture.js';

export const sizeOf = ({ shape }: Parameter): number => shape[0] * shape[1];

/** Where each parameter lies when all are laid end to end in one vector. */
export function rangesOf(parameters: Parameter[]): Record<string, [start: number, end: number]> {
  let end = 0;
  return Object.fromEntries(
    parameters.map((parameter) => {
      end += sizeOf(parameter);
      return [parameter.name, [end - sizeOf(parameter), end]];
    }),
  );
}

export function viewsOf(parameters: Parameter[], vector: Float32Array): Record<string, Float32Array> {
  return Object.fromEntries(
    Object.entries(rangesOf(parameters)).map(([name, range]) => [name, vector.subarray(...range)]),
  );
}

export function vectorOf(
  parameters: Parameter[],
  values: (parameter: Parameter) => Float32Array,
): Float32Array<ArrayBuffer> {
  const vector = new Float32Array(parameters.reduce((sum, parameter) => sum + sizeOf(parameter), 0));
  const views = viewsOf(parameters, vector);
  for (const parameter of parameters) views[parameter.name].set(values(parameter));
  return vector;
}

export function startingValues(parameter: Parameter, random: Random): Float32Array {
  const [rows, columns] = parameter.shape;
  const values = new Float32Array(rows * columns);
  const uniform = (limit: number): Float32Array => values.map(() => (2 * random() - 1) * limit);
  switch (parameter.start) {
    case 'glorot':
      return uniform(Math.sqrt(6 / (rows + columns)));
    case 'embedding':
      // A hashed vocabulary has rows that training seldom meets, and they should stay near zero.
      return uniform(Math.min(1, 10 / Math.sqrt(rows)));
    case 'forget':
      return values.fill(1, columns / GATES.lstm, (2 * columns) / GATES.lstm);
    default:
      return values.fill(parameter.start === 'ones' ? 1 : 0);
  }
}
