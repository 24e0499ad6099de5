import type { Matrix } from './data.js';

export interface LinearModel {
  type: 'linear';
  coefficients: Float64Array;
  bias: number;
}

export function linearLogOdds({ coefficients, bias }: LinearModel, { rows, columns, values }: Matrix): Float64Array {
  const logOdds = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    let sum = bias;
    for (let column = 0; column < columns; column++) sum += coefficients[column] * values[row * columns + column];
    logOdds[row] = sum;
  }
  return logOdds;
}
