import { expect, it } from 'vitest';
import { encode, encodedNames, fitEncoding } from './encoding.js';

it('learns categories from the training rows, and leaves out names', () => {
  const age = Float64Array.of(1, 2, 3, Number.NaN, 5, 6);
  const tld = ['com', 'COM ', 'top', 'top', 'xyz', 'xyz'];
  const encoding = fitEncoding(new Map(Object.entries({ age, id: [...'abcdef'], tld })), [0, 1, 2, 3]);
  expect(encodedNames(encoding)).toEqual(['age', 'tld=com', 'tld=top']);
  expect([...encode(encoding, [age, tld], 6).values.subarray(3, 15)]).toEqual([
    2,
    1,
    0,
    3,
    0,
    1,
    Number.NaN,
    0,
    1,
    5,
    0,
    0,
  ]);
});
