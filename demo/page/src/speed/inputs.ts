// The values that every contender is given.

import * as dk from 'deckle';
import { IMAGE_SIDE, RAGGED_ROWS, SIDE } from './tasks.js';

const LONGEST_ROW = 20;

const floats = (count: number, seed: number) =>
  dk.randomUniform([count], { seed }).data() as Float32Array;

export function makeInputs() {
  const rowLengths = dk.randomUniform([RAGGED_ROWS], {
    minval: 1,
    maxval: LONGEST_ROW + 1,
    dtype: 'int32',
    seed: 1,
  });
  return {
    matrix: floats(SIDE * SIDE, 2),
    lengths: rowLengths.data() as Int32Array,
    values: floats(Number(dk.reduceSum(rowLengths).item()), 3),
    image: floats(IMAGE_SIDE * IMAGE_SIDE * 3, 4),
    corner: [101, 57, 0],
  };
}

export type Inputs = ReturnType<typeof makeInputs>;
