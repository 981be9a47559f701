import { inspect } from 'node:util';
import * as dk from 'deckle';

const failure = (code, text = '') =>
  expect.objectContaining({ name: 'DeckleError', code, message: expect.stringContaining(text) });
const growing = (options) => new dk.TensorArray('int32', { dynamicSize: true, ...options });

test('unwritten elements are zeros once a write has fixed the shape', () => {
  const array = new dk.TensorArray('float32', { size: 2, elementShape: [null] });
  expect(() => array.read(0)).toThrow(failure('INVALID_ARGUMENT', 'element 0 is unwritten'));
  expect(array.write(1, [1, 2]).elementShape).toEqual([2]);
  expect(array.concat().toPyval()).toEqual([0, 0, 1, 2]);
});

test('only read clears, and a write fills the slot again', () => {
  const array = growing().unstack([1, 2]);
  expect(array.gather([1, 1]).toPyval()).toEqual([2, 2]);
  expect(array.read(1).item()).toBe(2);
  expect(() => array.stack()).toThrow(failure('INVALID_ARGUMENT', 'cleared'));
  expect(array.write(1, 5).stack().toPyval()).toEqual([1, 5]);
});

test('a failed call changes nothing', () => {
  const array = growing();
  expect(() => array.split([1, 2, 3, 4, 5], [1, 1, 1])).toThrow(failure('SHAPE_MISMATCH'));
  expect(() => array.split([1, 2, 3], [1, 2])).toThrow(failure('SHAPE_MISMATCH', 'inferShape'));
  expect(() => array.scatter([3, -1], [1, 2])).toThrow(failure('OUT_OF_RANGE'));
  expect(() => array.write(2e9, 1)).toThrow(failure('LIMIT_EXCEEDED'));
  expect(() => array.write(0, 1.5)).toThrow(failure('INVALID_ARGUMENT'));
  expect(() => array.write(0, dk.tensor(1))).toThrow(failure('INVALID_ARGUMENT', 'float64'));
  expect([array.size(), array.elementShape]).toEqual([0, null]);
});

test('an empty array joins to its element shape', () => {
  const array = growing({ elementShape: [2, 3] });
  expect(array.stack().shape).toEqual([0, 2, 3]);
  expect(array.stack().dtype).toBe('int32');
  expect(array.concat().shape).toEqual([0, 3]);
  expect(array.toRagged().shape).toEqual([0, null, 3]);
  expect(() => growing().stack()).toThrow(failure('INVALID_ARGUMENT', 'elementShape'));
});

test('uneven elements become ragged rows', () => {
  const array = growing({ inferShape: false }).split([1, 2, 3], [1, 0, 2]);
  expect(array.toRagged().toPyval()).toEqual([[1], [], [2, 3]]);
  expect(() => array.stack()).toThrow(failure('SHAPE_MISMATCH', 'element 1 has shape [0]'));
});

test('gradients add up, and follow the size and shapes of their array', () => {
  const array = growing({ inferShape: false }).write(0, [1]);
  const gradient = array.grad('loss');
  array.write(1, [1, 2]);
  gradient.scatter([0, 0], [[1], [2]]);
  array.grad('loss').write(0, [4]);
  expect(() => gradient.write(1, [1])).toThrow(failure('SHAPE_MISMATCH'));
  expect(() => gradient.write(2, [1])).toThrow(failure('OUT_OF_RANGE'));
  expect(gradient.toRagged().toPyval()).toEqual([[7], [0, 0]]);
  expect(array.grad('other').read(0).toPyval()).toEqual([0]);
});

test('a handle opens the same storage', () => {
  const { handle } = growing().write(0, 7);
  expect(new dk.TensorArray('int32', { handle }).read(0).item()).toBe(7);
  expect(() => new dk.TensorArray('int32', { handle, size: 1 })).toThrow(/size cannot/);
  expect(() => new dk.TensorArray('bool', { handle })).toThrow(/holds int32/);
});

test('elements outlive tidy, and close frees them', () => {
  const before = dk.memory().bytes;
  const array = growing();
  const gradient = array.grad('loss');
  dk.tidy(() => {
    array.unstack(dk.ones([2, 100], { dtype: 'int32' }));
    gradient.unstack(array.stack()).unstack(array.stack());
  });
  expect(dk.tidy(() => gradient.stack().reduceSum().toString())).toContain('400');
  array.close();
  expect(dk.memory().bytes).toBe(before);
  expect(() => gradient.size()).toThrow(failure('DISPOSED'));
});

test('an array prints in one line, and neither it nor its clone passes for a tensor', () => {
  const array = growing().write(0, [1, 2]);
  expect(inspect(array)).toBe('TensorArray int32, size 1, elements [2]');
  expect(() => dk.add(array, 1)).toThrow(/TensorArray/);
  expect(() => dk.fromPyval({ ...structuredClone(array) })).toThrow(/toCloneable/);
});
