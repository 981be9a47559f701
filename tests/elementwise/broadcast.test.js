import { expect, test } from '@jest/globals';
import * as dk from 'deckle';
import fc from 'fast-check';
import { ARITHMETIC } from '../support/arithmetic.js';
import { expectFailure } from '../support/failures.js';
import { seededRandom } from '../support/seeded.js';

/** Broadcasts nested arrays of one depth. `stretches[k][axis]` marks operand k's sizes of 1. */
function zip(values, stretches, combine, axis = 0) {
  if (axis === stretches[0].length) return combine(...values);
  if (values.includes(null)) return null;
  const lead = values.find((_, k) => !stretches[k][axis]) ?? values[0];
  return lead.map((_, i) =>
    zip(
      values.map((list, k) => list[stretches[k][axis] ? 0 : i]),
      stretches,
      combine,
      axis + 1,
    ),
  );
}

/** Operands that broadcast: each keeps or stretches each axis of `sizes`, where null is ragged. */
function operandsOf(sizes, count, seed, nullRate) {
  const random = seededRandom(seed);
  const lengths = new Map();
  return Array.from({ length: count }, () => {
    const stretches = sizes.map(() => random() < 0.4);
    const build = (path) => {
      const axis = path.length;
      if (axis === sizes.length) return random() < nullRate ? null : Math.floor(random() * 100);
      let length = stretches[axis] ? 1 : sizes[axis];
      if (length === null) {
        if (random() < nullRate) return null;
        // A row's length depends on the outermost index alone, and only if nothing stretches it.
        const key = `${axis} ${path[0]}`;
        if (!lengths.has(key)) lengths.set(key, Math.floor(random() * 7));
        length = lengths.get(key);
      }
      return Array.from({ length }, (_, i) => build([...path, i]));
    };
    if (stretches[0]) sizes.forEach((size, axis) => (stretches[axis] ||= size === null));
    const shape = sizes.map((size, axis) => (stretches[axis] ? 1 : size));
    const value = build([]);
    let [given, skipped] = [value, 0];
    for (; stretches[skipped] && random() < 0.5; skipped++) given = given[0];
    const tensor = dk.fromPyval(given, { spec: { dtype: 'int32', shape: shape.slice(skipped) } });
    return { value, stretches, tensor, skipped };
  });
}

const cases = fc.tuple(
  fc.constantFrom(0, 1, 2, 5, 60),
  fc.array(fc.constantFrom(null, null, 1, 2, 3, 7), { maxLength: 3 }),
  fc.integer(),
  fc.constantFrom(0, 0.15),
);

function agrees(count, run, combine) {
  const property = fc.property(cases, ([rows, inner, seed, nullRate]) => {
    const operands = operandsOf([rows, ...inner], count, seed, nullRate);
    let expected = zip(
      operands.map((x) => x.value),
      operands.map((x) => x.stretches),
      combine,
    );
    for (let i = Math.min(...operands.map((x) => x.skipped)); i > 0; i--) expected = expected[0];
    const result = run(...operands.map((x) => x.tensor));
    expect(JSON.stringify(result.toPyval())).toBe(JSON.stringify(expected));
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
}

test('two operands broadcast as in plain JS, dense or ragged, with nulls', () => {
  agrees(
    2,
    (x, y) => x.subtract(y.cast('float32')),
    (x, y) => (x === null || y === null ? null : x - y),
  );
});

test('where broadcasts all three operands, of numbers or strings', () => {
  agrees(
    3,
    (c, x, y) => dk.where(c.greater(50), x, y),
    (c, x, y) => (c > 50 ? x : y),
  );
  agrees(
    3,
    (c, x, y) => dk.where(c.greater(50), x.cast('string'), y.cast('string')),
    (c, x, y) => (c > 50 ? x : y)?.toString() ?? null,
  );
});

test.each([3, 1000, 1025, 5000])(
  'rows and columns of length %i stretch across chunks',
  (length) => {
    const row = Int32Array.from({ length }, (_, i) => i);
    const column = dk.tensor([0, length, 2 * length], { shape: [3, 1], dtype: 'int32' });
    expect(dk.add(column, row).data()).toEqual(
      Int32Array.from({ length: 3 * length }, (_, i) => i),
    );
  },
);

const LONG_ROW_SHAPES = [
  { x: [3, 255], y: [3, 1] },
  { x: [3, 256], y: [3, 1] },
  { x: [3, 512], y: [3, 1] },
  { x: [3, 1001], y: [3, 1] },
  { x: [2, 2051], y: [2, 1] },
  { x: [1, 515], y: [3, 1] },
  { x: [3, 27, 19], y: [3, 1, 1] },
  { x: [3, 2, 601], y: [1, 2, 1] },
  { x: [3, 5, 1025], y: [1, 5, 1] },
  { x: [3, 1, 601], y: [3, 2, 1] },
  { x: [2, 3, 2, 513], y: [2, 1, 2, 1] },
  { x: [3, null, 600], y: [3, 1, 1] },
  { x: [3, null, 600], y: [3, null, 1] },
];

test.each(LONG_ROW_SHAPES)('each long row of $x meets its own item of $y', (shapes) => {
  const random = seededRandom(7);
  const build = ([size, ...inner], index) => {
    if (size === undefined) return random() < 0.1 ? null : Math.floor(random() * 200) - 100;
    return Array.from({ length: size ?? 2 * index }, (_, i) => build(inner, i));
  };
  const values = [build(shapes.x), build(shapes.y)];
  const stretches = [shapes.x, shapes.y].map((shape) => shape.map((size) => size === 1));
  for (const [xType, yType, round] of [
    ['float32', 'float32', Math.fround],
    ['float64', 'float32', Number],
    ['int32', 'float64', Number],
  ]) {
    const x = dk.fromPyval(values[0], { spec: { dtype: xType, shape: shapes.x } });
    const y = dk.fromPyval(values[1], { spec: { dtype: yType, shape: shapes.y } });
    for (const [name, op] of Object.entries(ARITHMETIC)) {
      const combine = (a, b) => (a === null || b === null ? null : round(op(a, b)));
      expect(dk[name](x, y).toPyval()).toEqual(zip(values, stretches, combine));
    }
  }
});

test('a uniform size matches ragged rows that all have it', () => {
  expect(
    dk
      .ragged([
        [1, 2],
        [3, 4],
      ])
      .add([10, 20])
      .toPyval(),
  ).toEqual([
    [11, 22],
    [13, 24],
  ]);
});

test('a ragged operand repeats along a new outer axis', () => {
  const offsets = dk.tensor([10, 20], { shape: [2, 1, 1] });
  expect(
    dk
      .ragged([[1, 2], [3]])
      .add(offsets)
      .toPyval(),
  ).toEqual([
    [[11, 12], [13]],
    [[21, 22], [23]],
  ]);
});

test('shapes that do not broadcast are named, with the place', () => {
  const rows = dk.ragged([[1, 2], [3]]);
  expectFailure(
    () => dk.add([[1, 2, 3]], [1, 2]),
    'SHAPE_MISMATCH',
    /add: .*\[1, 3\] and \[2\].*axis 1/,
  );
  expectFailure(
    () => rows.add([1, 2]),
    'SHAPE_MISMATCH',
    /\[2, null\] and \[2\].*at \[1\].* 1 and 2/,
  );
  expectFailure(() => rows.add(dk.ragged([[1], [2, 3]])), 'SHAPE_MISMATCH', /at \[0\]/);
});

test('a result over the limits throws', () => {
  const row = new Float32Array(100_000);
  expectFailure(() => dk.tensor(row, { shape: [row.length, 1] }).add(row), 'LIMIT_EXCEEDED');
});
