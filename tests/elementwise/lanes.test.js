import { describe, expect, test } from '@jest/globals';
import * as dk from 'deckle';
import { ARITHMETIC } from '../support/arithmetic.js';

const SPECIAL = [NaN, Infinity, -Infinity, 0, -0];

const BINARY = {
  ...ARITHMETIC,
  equal: (x, y) => x === y,
  notEqual: (x, y) => x !== y,
  less: (x, y) => x < y,
  lessEqual: (x, y) => x <= y,
  greater: (x, y) => x > y,
  greaterEqual: (x, y) => x >= y,
};

const UNARY = {
  negative: (x) => -x,
  abs: Math.abs,
  square: (x) => x * x,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  isNan: Number.isNaN,
  isInf: (x) => Math.abs(x) === Infinity,
  isFinite: Number.isFinite,
};

/** Arrays of every short length, with each special value in each place. */
function* shortArrays(Type) {
  for (let length = 1; length <= 19; length++) {
    for (let lane = 0; lane < length; lane++) {
      for (const special of SPECIAL) {
        yield Type.from({ length }, (_, i) => (i === lane ? special : i / 2 - 2));
      }
    }
  }
}

describe.each([
  ['float32', Float32Array, Math.fround, 2 ** -23, 2 ** -149],
  ['float64', Float64Array, (x) => x, 2 ** -52, Number.MIN_VALUE],
])('%s', (_, Type, round, epsilon, smallest) => {
  const isSame = (actual, exact) => Object.is(actual, round(Number(exact)));
  const isClose = (actual, exact) =>
    isSame(actual, exact) ||
    (Number.isFinite(exact) &&
      Math.abs(actual - exact) <= 4 * epsilon * Math.abs(exact) + smallest);
  const wrongOf = (name, reference, matches, x, ...rest) =>
    [...dk[name](x, ...rest).data()].flatMap((actual, i) =>
      matches(actual, reference(x[i], rest[0]?.[i])) ? [] : [{ x: x[i], y: rest[0]?.[i], actual }],
    );

  test.each(Object.entries(BINARY))('%s is exact in every lane', (name, reference) => {
    const wrong = [...shortArrays(Type)].flatMap((x) =>
      wrongOf(name, reference, isSame, x, x.toReversed()),
    );
    expect(wrong).toEqual([]);
  });

  test.each(Object.entries(UNARY))('%s is exact in every lane', (name, reference) => {
    expect([...shortArrays(Type)].flatMap((x) => wrongOf(name, reference, isSame, x))).toEqual([]);
  });

  test.each(['exp', 'log'])('%s is right over the whole range', (name) => {
    const steps = Type.from({ length: 30_000 }, (_, i) => i / 19 - 760);
    const powers = Type.from({ length: 21_000 }, (_, i) => 2 ** (i / 10 - 1075));
    const inputs = [...shortArrays(Type), steps, powers, powers.map((x) => -x)];
    expect(inputs.flatMap((x) => wrongOf(name, Math[name], isClose, x)).slice(0, 5)).toEqual([]);
  });

  test.each([0, 1, 2, 3, 4, 5, -1])('pow takes the exponent %i', (exponent) => {
    const x = Type.of(...SPECIAL, -1.5, 0.1, 7);
    expect(wrongOf('pow', (base) => base ** exponent, isClose, x, exponent)).toEqual([]);
  });
});
