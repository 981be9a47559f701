// Runs a property on random tensors.

import { expect } from '@jest/globals';
import * as dk from 'deckle';
import fc from 'fast-check';
import { typedValues } from '../support/arbitraries.js';
import { expectFailure } from '../support/failures.js';
import { OutOfRange } from './reference.js';

// For a longer search: PROPERTY_RUNS=5000 PROPERTY_SEED=2 npm test -- tests/structure
const numRuns = Number(process.env.PROPERTY_RUNS ?? 200);
const seed = Number(process.env.PROPERTY_SEED ?? 1);

const itself = (arbitrary) => arbitrary;

/**
 * Calls `check` with a tensor `x`, its `value` and `spec`, and ways to draw arguments that suit
 * it. `options` are those of `typedValues`. A run that leaves memory behind fails.
 */
export function forAnyTensor(options, check) {
  const property = fc.property(typedValues(options), fc.gen(), (typed, generate) => {
    const { shape } = typed.spec;
    const draw = (arbitrary) => generate(itself, arbitrary);
    const int = (min, max) => draw(fc.noBias(fc.integer({ min, max })));
    const spell = (axis, rank = shape.length) => axis - rank * int(0, 1);
    const before = dk.memory().bytes;
    dk.tidy(() => {
      const x = dk.fromPyval(typed.value, { spec: typed.spec });
      check({ ...typed, x, shape, rank: shape.length, draw, int, spell });
    });
    expect(dk.memory().bytes).toBe(before);
  });
  fc.assert(property, { numRuns, seed, includeErrorInReport: true });
}

/** The values are right, they fit the result's spec, and a second op can read its buffers. */
export function expectValue(result, expected) {
  expect(result.toPyval()).toEqual(expected);
  if (result.rank === 0) return;
  expect(result.shape[0]).toBe(expected === null ? null : expected.length);
  if (expected === null) return;
  expect(dk.fromPyval(expected, { spec: result.spec }).toPyval()).toEqual(expected);
  const twice = dk.concat([result, result], 0);
  expect(twice.toPyval()).toEqual([...expected, ...expected]);
}

/** The op gives what the reference gives, or both find an index out of range. */
export function expectAgreement(run, reference) {
  let expected;
  try {
    expected = reference();
  } catch (error) {
    if (!(error instanceof OutOfRange)) throw error;
    expectFailure(run, 'OUT_OF_RANGE');
    return;
  }
  expectValue(run(), expected);
}
