import { inspect } from 'node:util';
import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';
import { checkInvariants } from '../support/internals.js';

const [RANK, DEPTH, FIELDS] = [64, 256, 65_536];

const nest = (levels, around, core = 1) => Array.from({ length: levels }).reduce(around, core);
const lists = (levels, core) => nest(levels, (inner) => [inner], core);
const records = (levels) => nest(levels, (a) => ({ a }));
const wide = (count, value = (i) => i) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, value(i)]));
const fromFields = (fields) => dk.StructuredTensor.fromFields(fields);

// Each tensor has one row, which every op below must give back.
const SAME_ROW = {
  concat: (x) => dk.gather(dk.concat([x, x], 0), [1]),
  tile: (x) =>
    dk.split(
      dk.tile(
        x,
        x.shape.map((_, axis) => (axis === 0 ? 2 : 1)),
      ),
      2,
    )[1],
  repeat: (x) => dk.booleanMask(dk.repeat(x, 2, { axis: 0 }), [false, true]),
  reverse: (x) => dk.reverse(x, -1),
  stack: (x) => dk.stack(dk.unstack(x)),
  where: (x) => dk.where(true, x, x),
  randomShuffle: (x) => dk.randomShuffle(x),
  'its spec': (x, value) => dk.fromPyval(value, { spec: x.spec }),
  JSON: (x) => dk.fromJSON(JSON.stringify(x)),
  toCloneable: (x) => dk.fromCloneable(structuredClone(dk.toCloneable(x))),
};

describe.each([
  ['a dense tensor of rank 64', lists(RANK), dk.tensor],
  ['a ragged tensor of rank 64', lists(RANK, 'a'), dk.ragged],
  ['records 256 deep', [records(DEPTH - 1)], dk.fromPyval],
  ['lists and records 256 deep', nest(RANK, (a) => [{ a: { a: { a } } }]), dk.fromPyval],
  ['a variant 256 deep', [{ a: [1, records(DEPTH - 3)] }], dk.fromPyval],
  ['a record of 65,536 fields', [wide(FIELDS)], dk.fromPyval],
])('%s', (_, value, read) => {
  const x = read(value);

  test.each(Object.entries(SAME_ROW))('goes through %s', (_, call) => {
    dk.tidy(() => {
      const result = call(x, value);
      checkInvariants(result);
      expect(JSON.stringify(result.toPyval()) === JSON.stringify(value)).toBe(true);
    });
  });

  test('equals itself, and prints briefly', () => {
    expect(dk.allEqual(x, read(value))).toBe(true);
    for (const text of [String(x), inspect(x)]) expect(text.length).toBeLessThan(1500);
  });
});

test.each([
  ['dense', dk.tensor],
  ['ragged', dk.ragged],
])('arithmetic reaches the last of 64 %s axes', (_, read) => {
  const x = read(lists(RANK - 1, [3, 1]));
  expect(dk.reduceSum(x).item()).toBe(4);
  expect(dk.reduceMax(x, { axis: [0, RANK - 1], keepDims: true }).toPyval()).toEqual(
    lists(RANK, 3),
  );
  expect(dk.argMin(x, -1).toPyval()).toEqual(lists(RANK - 1, 1));
  expect(dk.add(x, x).data()).toEqual(Float64Array.of(6, 2));
  expect(dk.cumsum(x, -1).data()).toEqual(Float64Array.of(3, 4));
  expect(dk.sort(x).data()).toEqual(Float64Array.of(1, 3));
  expect(dk.reduceSum(dk.softmax(x)).item()).toBeCloseTo(1);
  expect(dk.transpose(x.toTensor?.() ?? x).shape).toEqual([2, ...Array(RANK - 1).fill(1)]);
});

const highest = dk.tensor(lists(RANK, 0));
const deepest = dk.fromPyval([records(DEPTH - 1)]);

test.each([
  ['rank', 'tensor', () => dk.tensor(lists(RANK + 1))],
  ['rank', 'zeros', () => dk.zeros(Array(RANK + 1).fill(1))],
  ['rank', 'expandDims', () => dk.expandDims(highest, 0)],
  ['rank', 'stack', () => dk.stack([highest])],
  ['rank', 'gather', () => dk.gather(highest, highest)],
  ['rank', 'sequenceMask', () => dk.sequenceMask(highest)],
  ['rank', 'fromRowLengths', () => dk.RaggedTensor.fromRowLengths(highest, [1])],
  ['depth', 'fromPyval', () => dk.fromPyval(records(DEPTH + 1))],
  ['depth', 'fromJSON', () => dk.fromJSON('['.repeat(100_000) + ']'.repeat(100_000))],
  ['depth', 'tensor', () => dk.tensor(lists(100_000))],
  ['depth', 'ragged', () => dk.ragged(lists(100_000))],
  ['depth', 'toCloneable', () => dk.toCloneable(lists(100_000, highest))],
  ['depth', 'expandDims', () => dk.expandDims(deepest, 0)],
  ['depth', 'fromFields', () => fromFields({ deepest })],
  ['depth', 'withUpdates', () => deepest.withUpdates({ deepest })],
  ['fields', 'fromPyval', () => dk.fromPyval(wide(FIELDS + 1))],
  ['fields', 'fromFields', () => fromFields(wide(FIELDS + 1))],
  ['fields', 'withUpdates', () => dk.fromPyval(wide(FIELDS)).withUpdates({ more: 1 })],
  ['entries', 'tensor', () => dk.tensor(nest(40, (inner) => [inner, inner]))],
  ['entries', 'ragged', () => dk.ragged(nest(40, (inner) => [inner, inner]))],
])('the limit of %s holds in %s', (_, name, call) => {
  expectFailure(call, 'LIMIT_EXCEEDED', new RegExp(`^(\\w+\\.)?${name}: `));
});

test('fields that share one tensor cannot multiply without end', () => {
  const shared = dk.fromPyval(wide(2 ** 12));
  expectFailure(() => fromFields(wide(2 ** 12, () => shared)), 'LIMIT_EXCEEDED', /fields in all/);
});
