import { expect, test } from '@jest/globals';
import * as dk from 'deckle';
import fc from 'fast-check';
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
