import * as dk from 'deckle';

const of = (dtype, values) => dk.tensor(values, { dtype });

test.each(['float32', 'float64', 'int32', 'uint8', 'int16', 'uint32', 'int64'])(
  'an offence is found wherever it lies in %s',
  (dtype) => {
    const ones = of(dtype, Array(2100).fill(1));
    ones.assertPositive();
    for (const at of [0, 15, 64, 1023, 1024, 2099]) {
      const values = Array(2100).fill(1);
      values[at] = 0;
      expect(() => of(dtype, values).assertPositive()).toThrow(`at [${at}]`);
      expect(() => ones.assertEqual(of(dtype, values))).toThrow(`at [${at}]`);
    }
  },
);

test('a failure gives the message, the condition, and places in ragged rows', () => {
  const x = dk.ragged([[1], [], [2, -0.1, null, NaN, -3]], { dtype: 'float32' });
  expect(() => x.assertPositive({ message: 'prices', summarize: 2 })).toThrow(
    /^assertPositive: prices: expected x > 0, but x = -0.1 at \[2, 1\]; x = NaN at \[2, 3\]$/,
  );
  expect(() => dk.assertLess(['a', 'c\n'], 'b')).toThrow('x = "c\\n" and y = "b" at [1]');
});

test('a null fails only as a condition', () => {
  dk.assertPositive([1, null]);
  expect(() => dk.assert([true, null], { data: [[7]] })).toThrow('it is null at [1]; data: [7]');
});

test('shapes that disagree fail the check', () => {
  const failure = expect.objectContaining({ code: 'ASSERTION_FAILED' });
  expect(() => dk.assertEqual([], [1])).toThrow(failure);
  expect(() => dk.assertEqual([1, 2], [1, 2, 3])).toThrow(failure);
});

test('nearness holds for equal infinities, and does not round long integers', () => {
  dk.assertNear([Infinity], [Infinity]);
  dk.assertClose(1, 1 + Number.EPSILON);
  expect(() => dk.assertClose(1, 1 + 2 * Number.EPSILON)).toThrow('epsilon');
  expect(() => dk.assertNear(2n ** 60n, 2n ** 60n + 5n, { atol: 2 })).toThrow('expected');
});

test('paddings may fall only between rows, and need a zero', () => {
  const paddings = dk.ragged([[0, 1], [], [0, 0, 1]]);
  expect(paddings.checkPaddings()).toBe(paddings);
  expect(() => dk.checkPaddings([[0, 1, null, 0]])).toThrow('1 is followed by 0 at [0, 3]');
  expect(() => dk.checkPaddings([[1, 1]])).toThrow('some value to be 0');
});

test('order holds for unsigned values and strings, and skips nulls', () => {
  expect(of('uint32', [10, 9]).isNonDecreasing()).toBe(false);
  expect(dk.isStrictlyIncreasing(['a', null, 'b'])).toBe(true);
  expect(dk.isNonDecreasing([2, null, 1])).toBe(false);
  expect(dk.isStrictlyIncreasing([])).toBe(true);
});

test.each([
  [[{ a: 1, b: ['x', null] }], [{ b: ['x', null], a: 1 }], true],
  [[1, { a: 0, b: [2], c: 'z' }], [1, { c: 'z', a: -0, b: [2] }], true],
  [['a', NaN], ['a', NaN], false],
  [[1, null], [1, 0], false],
  [[[1], [2, 3]], [[1, 2], [3]], false],
  [[2n ** 53n + 1n], [2 ** 53], false],
  [[2n ** 53n], [2 ** 53], true],
  [Int32Array.of(2 ** 24 + 1), Float32Array.of(2 ** 24), false],
  [['1'], [1], false],
])('allEqual compares values exactly (%#)', (x, y, expected) => {
  expect(dk.fromPyval(x).allEqual(dk.fromPyval(y))).toBe(expected);
});

test('the first offence of a very long tensor is the one named, wherever the others lie', () => {
  const length = 2_400_007;
  const quarter = length >> 2;
  const places = [[0], [quarter + 9, 3 * quarter], [quarter - 9, 2 * quarter], [length - 1]];
  dk.assertPositive(new Float32Array(length).fill(1));
  for (const offences of places) {
    const values = new Float32Array(length).fill(1);
    for (const at of offences) values[at] = 0;
    expect(() => dk.assertPositive(values, { summarize: 1 })).toThrow(`at [${offences[0]}]`);
  }
});
