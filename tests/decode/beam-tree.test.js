import { expect, test } from '@jest/globals';
import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';

const END = 99;
const twice = (steps) => steps.map((beams) => [beams, beams]);
const ids = twice([
  [11, 12],
  [21, 22],
  [31, 32],
]);
const parents = twice([
  [-1, -1],
  [1, 0],
  [1, 1],
]);

test('each beam is followed back from the length of its row, and padded', () => {
  const tree = dk.tensor(ids).gatherTree(parents, [7, 2], END);
  expect(tree.dtype).toBe('int32');
  expect(tree.toPyval()).toEqual([
    [
      [11, 11],
      [12, 11],
    ],
    [
      [22, 22],
      [21, 22],
    ],
    [
      [31, 32],
      [END, END],
    ],
  ]);
});

test('only the end token follows the end token, or fills a row of length 0', () => {
  const tree = dk.gatherTree(ids, parents, [3, 0], 22);
  expect(tree.toPyval()).toEqual([
    [
      [11, 11],
      [22, 22],
    ],
    [
      [22, 22],
      [22, 22],
    ],
    [
      [22, 22],
      [22, 22],
    ],
  ]);
});

test('bad parents, lengths and shapes are named', () => {
  const stray = parents.with(2, [
    [0, 0],
    [0, 2],
  ]);
  expectFailure(
    () => dk.gatherTree(ids, stray, [3, 3], END),
    'OUT_OF_RANGE',
    /gatherTree: parentIds\[2, 1, 1\] is 2/,
  );
  expectFailure(
    () => dk.gatherTree(ids, parents, [3, -1], END),
    'INVALID_ARGUMENT',
    /maxLengths\[1\]/,
  );
  expectFailure(() => dk.gatherTree(ids, parents, [3], END), 'SHAPE_MISMATCH', /maxLengths/);
  expectFailure(() => dk.gatherTree(ids, parents.slice(1), [3, 3], END), 'SHAPE_MISMATCH');
});
