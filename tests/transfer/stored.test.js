import { expect, test } from '@jest/globals';
import * as dk from 'deckle';
import { observe, readSample } from './sample.js';
import { AXES, BY_DTYPE, GRID, LEAVES, RECORDS, ROWS } from './version-1-values.js';

const open = () => dk.fromCloneable(readSample(1));

test.each(Object.entries(BY_DTYPE))('version 1 opens with its %s values', (dtype, values) => {
  const x = open().byDtype[dtype];
  expect([x.dtype, x.toPyval()]).toEqual([dtype, values]);
});

test('version 1 opens with every kind of tensor', () => {
  const { scalar, empty, records, rows, uniform, labeled } = open();
  expect(observe(scalar)).toMatchObject({ kind: 'Tensor', value: 7 });
  expect(empty.shape).toEqual([0, 3]);
  expect(records).toBeInstanceOf(dk.StructuredTensor);
  expect(JSON.stringify(records.toPyval())).toBe(JSON.stringify(RECORDS));
  expect(observe(rows)).toMatchObject({ kind: 'RaggedTensor', value: ROWS });
  expect(observe(uniform)).toMatchObject({ kind: 'RaggedTensor', value: GRID });
  expect(uniform.shape).toEqual([2, 5]);
  expect(observe(labeled)).toMatchObject({ kind: 'LabeledTensor', value: GRID, axes: AXES });
  expect(labeled.reduceSum('row').sel({ column: 2n }).item()).toBe(11);
});

test('version 1 opens with a TensorArray and its gradient, still joined', () => {
  const { array, gradient } = open();
  expect(array).toMatchObject({ dtype: 'float32', name: 'steps', elementShape: [2] });
  expect(() => array.read(0)).toThrow(/clear/);
  expect(array.read(1).toPyval()).toEqual([3, 4]);
  expect(array.read(2).toPyval()).toEqual([0, 0]);
  gradient.write(1, [1, 1]);
  expect(array.grad('loss').read(1).toPyval()).toEqual([6, 7]);
  expect([array.size(), array.write(3, [0, 0]).size(), gradient.size()]).toEqual([3, 4, 4]);
});

test('version 1 opens with its containers and other leaves', () => {
  const { scalar, map, set, leaves } = open();
  expect(map.get(1)).toBe(scalar);
  expect(set.has(scalar)).toBe(true);
  expect(leaves).toEqual(LEAVES);
});

test('what is written as version 1 has the layout of the sample', () => {
  expect(dk.toCloneable(open())).toEqual(readSample(1));
});
