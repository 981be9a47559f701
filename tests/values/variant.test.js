import * as dk from 'deckle';
import fc from 'fast-check';

/** A value's round trip through a place of mixed kinds. */
const through = (value) => dk.fromPyval([true, 'mixed', value]).toPyval()[2];
const failure = (code, pattern) =>
  expect.objectContaining({ code, message: expect.stringMatching(pattern) });

test.each(
  [
    -0,
    NaN,
    -(10n ** 40n),
    0n,
    new Date(-1),
    '\ufeff\ud800',
    [[], {}, null, [1, ['a']]],
    JSON.parse('{"__proto__": {"constructor": 1}, "": false}'),
  ].map((value) => [value]),
)('%p comes back', (value) => {
  expect(through(value)).toEqual(value);
});

test('any nested value comes back', () => {
  const options = { withBigInt: true, withDate: true, stringUnit: 'binary' };
  const nulled = (value) => {
    if (Array.isArray(value)) return value.map(nulled);
    if (value instanceof Date || value === null || typeof value !== 'object') return value ?? null;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, nulled(field)]));
  };
  const property = fc.property(fc.anything(options), (value) => {
    expect(through(value)).toEqual(nulled(value));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('collections and tensors come back as lists and records', () => {
  const value = new Map([
    ['set', new Set([1, undefined])],
    ['bytes', Uint8Array.of(7).buffer],
    ['wide', BigInt64Array.of(-1n)],
    ['tensor', dk.ragged([[1], []])],
  ]);
  expect(through(value)).toEqual({ set: [1, null], bytes: [7], wide: [-1n], tensor: [[1], []] });
});

test.each([
  ['a function', () => 1],
  ['a symbol', Symbol('s')],
  ['a host object', new WeakMap()],
  ['a Map with other keys', new Map([[1, 2]])],
  ['a copy of a tensor', { ...dk.tensor(1) }],
])('%s is refused with its path', (_, value) => {
  expect(() => through({ a: [0, value] })).toThrow(failure('INVALID_ARGUMENT', /\[2\]\.a\[1\]/));
});

test('a cycle is refused with its path', () => {
  const loop = { next: [] };
  loop.next.push(loop);
  expect(() => through(loop)).toThrow(failure('INVALID_ARGUMENT', /\[2\]\.next\[0\].*cycle/));
});

test('depth and size have limits, however much is shared', () => {
  let deep = [];
  let shared = [1];
  for (let i = 0; i < 10_000; i++) deep = [deep];
  for (let i = 0; i < 40; i++) shared = [shared, shared];
  for (const value of [deep, shared, new Array(2 ** 30)]) {
    expect(() => through(value)).toThrow(failure('LIMIT_EXCEEDED', /large|deep/));
  }
});

test('an op on numbers names two paths that disagree', () => {
  const numbers = (value) => () => dk.cast(dk.fromPyval(value), 'float64');
  expect(numbers([null, 'a', 'b', 5])).toThrow('[1] is a string but [3] is a number');
  expect(numbers([[], [[1, 2]], [[[3]]]])).toThrow('[1][0][0] is a number but [2][0][0] is a list');
});

describe('cast to string', () => {
  const strings = (x) => dk.cast(x, 'string').toPyval();

  test('takes every scalar and keeps nulls', () => {
    const mixed = dk.fromPyval([['a', 1776, null], null, [true, 5n, new Date(0)]]);
    const date = '1970-01-01T00:00:00.000Z';
    expect(strings(mixed)).toEqual([['a', '1776', null], null, ['true', '5', date]]);
    expect(strings(Float32Array.of(0.1, 1 / 3, 1e-45))).toEqual(['0.1', '0.33333334', '1e-45']);
    expect(strings(dk.fromPyval([new Date(0), null]))).toEqual([date, null]);
    expect(strings(dk.fromPyval([null]))).toEqual([null]);
    expect(strings(false)).toBe('false');
  });

  test('refuses a record with its path', () => {
    expect(() => strings(dk.fromPyval([[1], [2, {}]]))).toThrow('[1][1] is a record');
  });
});
