import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';

const matrix = dk.tensor([1, 2, 3, 4, 5, 6], { shape: [3, 2] });
const rows = dk.ragged([[1, 2, 3], [4]]);

/** A pattern for a message that holds all of these texts, in any order. */
const holding = (...texts) =>
  new RegExp(texts.map((text) => `(?=.*${text.replace(/[[\]]/g, '\\$&')})`).join(''));

describe('an index out of range', () => {
  test.each([7, -1])('%i is named with its position and both shapes', (index) => {
    const message = holding('gather', `${index}`, '[0, 2]', '[1, 4]', '[3, 2]');
    expectFailure(() => dk.gather(matrix, [[0, 1, index, 2]]), 'OUT_OF_RANGE', message);
  });

  test('is found at any place of any length', () => {
    for (let length = 1; length < 20; length++) {
      for (let place = 0; place < length; place++) {
        const indices = new Int32Array(length).with(place, 3);
        expectFailure(() => dk.gather(matrix, indices), 'OUT_OF_RANGE', holding(`[${place}]`));
      }
    }
  });

  test.each([[2 ** 32], [2n ** 32n], [Uint32Array.of(2 ** 32 - 1)], [0.5], [NaN]])(
    '%p does not wrap or round into range',
    (index) => expect(() => dk.gather(matrix, index)).toThrow(/^gather: /),
  );

  test("does not reach into a ragged row's neighbour", () => {
    const message = holding('[2, null]');
    expectFailure(() => dk.gather(rows, [3, 0], { batchDims: 1 }), 'OUT_OF_RANGE', message);
    expectFailure(() => dk.gather(rows, [1], { axis: 1 }), 'OUT_OF_RANGE', message);
    expectFailure(() => dk.gatherNd(rows, [[0, 3]]), 'OUT_OF_RANGE', message);
  });

  test('is checked against its own axis in gatherNd', () => {
    const message = holding('gatherNd', '[3, 2]', '[0, 1]');
    expectFailure(() => dk.gatherNd(matrix, [[0, 2]]), 'OUT_OF_RANGE', message);
  });
});

test.each([
  ['reshape', () => dk.reshape(matrix, [4, -1])],
  ['reshape', () => dk.reshape(matrix, [-1, -1])],
  ['reshape', () => dk.reshape(rows, [2, 2])],
  ['transpose', () => dk.transpose(matrix, { perm: [0, 0] })],
  ['transpose', () => dk.transpose(rows)],
  ['squeeze', () => dk.squeeze(matrix, { axis: 1 })],
  ['expandDims', () => dk.expandDims(matrix, 3)],
  ['slice', () => dk.slice(matrix, [2, 0], [2, 2])],
  ['slice', () => dk.slice(matrix, [-1, 0], [1, 2])],
  ['stridedSlice', () => dk.stridedSlice(matrix, [0], [2], { strides: [0] })],
  ['gather', () => dk.gather(matrix, [0, 1], { batchDims: 1 })],
  ['gatherNd', () => dk.gatherNd(matrix, [[0, 0, 0]])],
  ['split', () => dk.split(matrix, 2)],
  ['split', () => dk.split(matrix, [1, 1])],
  ['tile', () => dk.tile(matrix, [2])],
  ['tile', () => dk.tile(matrix, [1, -1])],
  ['repeat', () => dk.repeat(matrix, [1, 2], { axis: 0 })],
  ['repeat', () => dk.repeat(matrix, [1, -1, 1], { axis: 0 })],
  ['reverse', () => dk.reverse(matrix, 2)],
  ['pad', () => dk.pad([1], [[-1, 0]])],
  ['booleanMask', () => dk.booleanMask(matrix, [true, false])],
  ['booleanMask', () => dk.booleanMask(rows, dk.ragged([[true], [true, true, true]]))],
])('%s refuses input that makes no sense (%#)', (name, call) => {
  expect(call).toThrow(dk.DeckleError);
  expect(call).toThrow(new RegExp(`^${name}: `));
});

test.each([
  ['zeros', () => dk.zeros([2 ** 20, 2 ** 20])],
  ['zeros, in bytes', () => dk.zeros([2 ** 30])],
  ['ones, beyond 64 bits', () => dk.ones([2 ** 16, 2 ** 16, 2 ** 16, 2 ** 16])],
  ['fill, in text', () => dk.fill([2 ** 20], 'x'.repeat(2 ** 12))],
  ['range', () => dk.range(0, 2 ** 30, { delta: 2 ** -10 })],
  ['tile', () => dk.tile(matrix, [2 ** 20, 2 ** 20])],
  ['tile, ragged', () => dk.tile(rows, [1, 2 ** 30])],
  ['repeat', () => dk.repeat(matrix, 2 ** 30, { axis: 0 })],
  ['pad', () => dk.pad([1], [[2 ** 31 - 1, 2 ** 31 - 1]])],
  ['gather', () => dk.gather(dk.zeros([1, 2 ** 16]), new Int32Array(2 ** 16))],
  ['concat', () => dk.concat(Array(4).fill(dk.zeros([2 ** 30, 0])), 0)],
  ['sequenceMask', () => dk.sequenceMask([1, 1, 1, 1], { maxlen: 2 ** 30 })],
  ['scatterNd', () => dk.scatterNd([[0, 0]], [1], [2 ** 16, 2 ** 16])],
  ['matrixDiag', () => dk.matrixDiag(dk.ones([2 ** 16]))],
])('a result that is too large is refused before it is built: %s', (_, call) => {
  const { heapBytes } = dk.memory();
  expectFailure(call, 'LIMIT_EXCEEDED');
  expect(dk.memory().heapBytes - heapBytes).toBeLessThan(2 ** 26);
});
