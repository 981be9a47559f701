// Seeded inputs, so that every run and every library sees the same values.

import { unsafeUniformIntDistribution, xoroshiro128plus } from 'pure-rand';

/**
 * @param {number} [seed]
 * @returns {() => number} draws from [0, 1)
 */
export function randomSource(seed = 1) {
  const generator = xoroshiro128plus(seed);
  return () => (generator.unsafeNext() >>> 0) / 2 ** 32;
}

/**
 * Values in [0, limit), rounded down by an integer type.
 * @template T
 * @param {new (length: number) => T} Type a typed array's constructor
 * @param {number} length
 * @param {{ limit?: number, seed?: number }} [options]
 * @returns {T}
 */
export function randomValues(Type, length, { limit = 1, seed = 1 } = {}) {
  const draw = randomSource(seed);
  const values = new Type(length);
  for (let i = 0; i < length; i++) values[i] = draw() * limit;
  return values;
}

/**
 * Row splits for rows whose lengths are spread evenly from `shortest` to `longest`.
 * @param {number} rows
 * @param {{ shortest: number, longest: number, seed?: number }} options
 */
export function randomSplits(rows, { shortest, longest, seed = 2 }) {
  const generator = xoroshiro128plus(seed);
  const splits = new Int32Array(rows + 1);
  for (let row = 0; row < rows; row++) {
    splits[row + 1] = splits[row] + unsafeUniformIntDistribution(shortest, longest, generator);
  }
  return splits;
}
