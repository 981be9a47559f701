import { expect, test } from '@jest/globals';
import * as dk from 'deckle';
import fc from 'fast-check';
import { expectFailure } from '../support/failures.js';

const { StructuredTensor } = dk;
const ORDERS = [
  {
    id: 'a',
    items: [
      { price: 2, tags: ['x', 'y'] },
      { price: 1, tags: ['z'] },
    ],
  },
  { id: 'b', items: [] },
];
const orders = dk.fromPyval(ORDERS);

test('fromFields shares the first dimension, or those of shape', () => {
  const fields = { a: [[1], [2]], b: dk.ragged([['x'], ['y']]) };
  expect(StructuredTensor.fromFields(fields).toPyval()).toEqual([
    { a: [1], b: ['x'] },
    { a: [2], b: ['y'] },
  ]);
  expect(StructuredTensor.fromFields(fields, { shape: [2, null] }).toPyval()).toEqual([
    [{ a: 1, b: 'x' }],
    [{ a: 2, b: 'y' }],
  ]);
  expect(StructuredTensor.fromFields({ a: 1, b: [2] }, { shape: [] }).toPyval()).toEqual({
    a: 1,
    b: [2],
  });
  expect(StructuredTensor.fromFields({}, { shape: [2] }).toPyval()).toEqual([{}, {}]);
  expectFailure(
    () => StructuredTensor.fromFields({ a: [1], b: [1, 2] }),
    'SHAPE_MISMATCH',
    /field .*b.*length 2/,
  );
  expectFailure(() => StructuredTensor.fromFields({ a: [1], b: 1 }), 'SHAPE_MISMATCH', /field .*b/);
  expectFailure(() => StructuredTensor.fromFields(fields, { shape: [3] }), 'SHAPE_MISMATCH');
  expectFailure(() => StructuredTensor.fromFields([1]), 'INVALID_ARGUMENT');
});

test('select keeps paths through lists', () => {
  expect(orders.select([['items', 'price']]).toPyval()).toEqual([
    { items: [{ price: 2 }, { price: 1 }] },
    { items: [] },
  ]);
  expectFailure(() => orders.select([['items', 'prise']]), 'INVALID_ARGUMENT', /price/);
});

test('records of rank 2 have rows', () => {
  const items = orders.fieldValue('items');
  expect(items.rowSplits.toPyval()).toEqual([0, 2, 2]);
  expect(items.values.toPyval()).toEqual(ORDERS[0].items);
  expect(items.values.partitionOuterDimension({ rowLengths: [2, 0] }).toPyval()).toEqual(
    items.toPyval(),
  );
  expectFailure(() => items.partitionOuterDimension({}), 'INVALID_ARGUMENT', /one of/);
});

test('promote joins the lists of the parent', () => {
  expect(orders.promote(['items', 'tags'], 'all').fieldValue('all').toPyval()).toEqual([
    ['x', 'y', 'z'],
    [],
  ]);
  expectFailure(() => orders.promote(['id'], 'other'), 'INVALID_ARGUMENT', /two keys/);
});

test('withUpdates agrees with plain JavaScript, and null records stay null', () => {
  const item = fc.option(fc.record({ n: fc.option(fc.nat(9)), s: fc.string() }));
  const order = fc.option(fc.record({ id: fc.nat(9), items: fc.option(fc.array(item)) }));
  const fields = { id: 'int32', items: { shape: [null], fields: { n: 'int32', s: 'string' } } };
  fc.assert(
    fc.property(fc.array(order), (rows) => {
      const updated = dk.fromPyval(rows, { spec: { shape: [null], fields } }).withUpdates({
        id: null,
        pair: rows.map((_, index) => [index, index]),
        items: { n: (n) => n.fillNull(-1), s: 'same' },
      });
      const updateItem = (old) => old && { n: old.n ?? -1, s: 'same' };
      const expected = rows.map(
        (row, index) =>
          row && { items: row.items && row.items.map(updateItem), pair: [index, index] },
      );
      expect(updated.toPyval()).toEqual(expected);
      expect(updated.fieldValue('pair').toPyval()).toEqual(expected.map((row) => row && row.pair));
    }),
    { seed: 7, numRuns: 150 },
  );
});

test('withUpdates takes pairs and new records, and fits dense values to ragged rows', () => {
  const x = dk.fromPyval([{ rows: [{ a: 1 }] }, { rows: [{ a: 2 }] }]);
  const updated = x.withUpdates([
    [['rows', 'b'], dk.tensor([[3], [4]])],
    ['meta', { v: 1 }],
  ]);
  expect(updated.toPyval()).toEqual([
    { rows: [{ a: 1, b: 3 }], meta: { v: 1 } },
    { rows: [{ a: 2, b: 4 }], meta: { v: 1 } },
  ]);
});

test('bad updates name the path', () => {
  const update = (updates) => () => orders.withUpdates(updates);
  expectFailure(
    update({ items: { price: [[1], [2]] } }),
    'SHAPE_MISMATCH',
    /items.*price.*at \[0\]/,
  );
  expectFailure(update({ items: { price: [1, 2] } }), 'SHAPE_MISMATCH', /lacks axis 1/);
  expectFailure(update({ di: null }), 'INVALID_ARGUMENT', /no field/);
  expectFailure(update({ id: { a: 1 } }), 'INVALID_ARGUMENT', /not records/);
  expectFailure(update({ id: () => undefined }), 'INVALID_ARGUMENT', /missing/);
  expectFailure(
    update([
      ['items', null],
      [['items', 'price'], 1],
    ]),
    'INVALID_ARGUMENT',
    /twice/,
  );
  expectFailure(update([[['nothing', 'a'], 1]]), 'INVALID_ARGUMENT', /no field/);
});

test("a function's error arrives as it is, and its tensors stay the caller's", () => {
  const failing = () => {
    throw new RangeError('mine');
  };
  expect(() => orders.withUpdates({ id: failing })).toThrow(RangeError);
  let seen;
  orders.withUpdates({ id: (old) => (seen = old) });
  expect(seen.toPyval()).toEqual(['a', 'b']);
});

test('nothing but the result stays resident', () => {
  const rows = Array.from({ length: 500 }, (_, n) => ({ docs: [{ tokens: [n, n] }] }));
  const before = dk.memory().bytes;
  const x = dk.fromPyval(rows);
  x.withUpdates({ flag: 1 }).dispose();
  x.promote(['docs', 'tokens'], 'all').dispose();
  expectFailure(() => x.withUpdates({ flag: 1, bad: [1] }), 'SHAPE_MISMATCH');
  x.dispose();
  expect(dk.memory().bytes).toBeLessThanOrEqual(before);
});

test('narrow infers only the variant places again', () => {
  const spec = { fields: { a: 'float32', b: { dtype: 'variant', shape: [2] } } };
  const rows = [
    { a: 1, b: ['x', null] },
    { a: 2, b: ['y', 'z'] },
  ];
  const x = dk.fromPyval(rows, { spec });
  const b = { dtype: 'string', shape: [2] };
  expect(x.narrow().spec.fields).toEqual({ a: { dtype: 'float32', shape: [] }, b });
  expect(x.narrow().toPyval()).toEqual(rows);
  expect(x.narrow({ spec: { fields: { b: 'string' } } }).spec).toEqual(x.narrow().spec);
  expect(dk.narrow([1, 'a']).dtype).toBe('variant');
  expectFailure(
    () => x.narrow({ spec: { fields: { b: 'int32' } } }),
    'INVALID_ARGUMENT',
    /\[0\]\.b\[0\]/,
  );
});

test('narrow with a deeper spec wraps the shallower values', () => {
  const x = dk.fromPyval([[1, 2], [[3, 4]]]);
  const spec = { dtype: 'float32', shape: [null, null, 2] };
  const narrowed = dk.narrow(x, { spec });
  expect(narrowed.shape).toEqual([2, null, 2]);
  expect(narrowed.toPyval()).toEqual([[[1, 2]], [[3, 4]]]);
});
