import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';
import { checkInvariants, isSanitized } from '../support/internals.js';
import { ARITHMETIC, EMPTY_SHAPES, MOVES } from './empty.js';
import { OVERSIZED } from './oversized.js';

function expectNoGrowth(body) {
  const { heapBytes } = dk.memory();
  dk.tidy(body);
  // AddressSanitizer holds freed memory back, so under it the heap grows anyway.
  expect(dk.memory().heapBytes - heapBytes).toBeLessThanOrEqual(isSanitized ? 2 ** 26 : 0);
}

// Room for the arguments, so that any growth is the op's.
beforeAll(() => dk.zeros([2 ** 21]).dispose());

test.each(Object.entries(OVERSIZED))('%s is refused before the heap grows', (_, call) => {
  expectNoGrowth(() => expectFailure(call, 'LIMIT_EXCEEDED'));
});

describe.each([
  ['float32', { ...MOVES, ...ARITHMETIC }],
  ['string', MOVES],
])('on enormous axes with no %s values', (dtype, ops) => {
  test.each(Object.entries(ops))('%s takes no memory', (_, [call, shapeAfter]) => {
    for (const shape of EMPTY_SHAPES) {
      expectNoGrowth(() => {
        const result = call(dk.zeros(shape, { dtype }));
        expect(result.shape).toEqual(shapeAfter(shape));
        checkInvariants(result);
      });
    }
  });
});

test('each of very many empty rows reduces to the identity', () => {
  const empty = dk.zeros([100_001, 0]);
  expect(dk.allEqual(dk.reduceProd(empty, 1), dk.ones([100_001]))).toBe(true);
  expect(dk.reduceAll(dk.isNan(dk.reduceMean(empty, 1))).item()).toBe(true);
});

test('many copies of a letter or of a row are whole', () => {
  expect(dk.fill([5000], 'x').toPyval().join('')).toBe('x'.repeat(5000));
  const repeated = dk.repeat(dk.ragged([['a'], ['bc', 'd']]), [5000, 5000], { axis: 0 });
  expect(repeated.toPyval()).toEqual([
    ...Array(5000).fill(['a']),
    ...Array(5000).fill(['bc', 'd']),
  ]);
});
