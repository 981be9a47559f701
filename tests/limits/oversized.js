// Calls whose arguments are small and whose results would be over a limit.

import * as dk from 'deckle';

const one = () => dk.ones([1, 1]);
const word = () => dk.tensor([['word']]);
const rows = () => dk.ragged([[1, 2, 3], [4]]);
const records = () => dk.fromPyval([{ flag: true, name: 'a', sizes: [1, 2] }]);
const column = (size, dtype) => dk.ones([size, 1], { dtype });
const row = (size, dtype) => dk.ones([size], { dtype });
const longRow = () => dk.ragged([new Float32Array(2 ** 15)]);
const tall = () => dk.zeros([2 ** 30, 0]);
const hollow = () => dk.zeros([0, 2 ** 20, 2 ** 20]);
const after = (...sizes) => sizes.map((size) => [0, size]);
const indices = (count) => new Int32Array(count);

// 2**30 entries are within the limit of entries, and over the limit of bytes.
export const OVERSIZED = {
  zeros: () => dk.zeros([2 ** 20, 2 ** 20]),
  'zeros of strings': () => dk.zeros([2 ** 30], { dtype: 'string' }),
  'zeros with too many empty rows': () => dk.zeros([2 ** 20, 2 ** 20, 0]),
  'fill with a number': () => dk.fill([2 ** 28], 1.5),
  'fill with a letter': () => dk.fill([2 ** 30], 'x'),
  'fill with a word': () => dk.fill([2 ** 28], 'ten  bytes'),
  'range of int32': () => dk.range(0, 2 ** 30),
  'range of int64': () => dk.range(0, 2 ** 53 - 1, { dtype: 'int64' }),
  'range of floats': () => dk.range(0, 1, { delta: 1e-300 }),
  'repeat of strings': () => dk.repeat(word(), 2 ** 30),
  'repeat of records': () => dk.repeat(records(), 2 ** 27, { axis: 0 }),
  'repeat by counts': () => dk.repeat([1, 2], [2 ** 30, 2 ** 30]),
  'repeat of strings by counts': () => dk.repeat(['ten  bytes', 'b'], [2 ** 28, 1]),
  'repeat of many strings by counts': () =>
    dk.repeat(dk.fill([2 ** 16], 'ten  bytes'), new Int32Array(2 ** 16).fill(2 ** 12)),
  'repeat of rows by counts': () => dk.repeat(rows(), [2 ** 27, 1], { axis: 0 }),
  'repeat of empty rows': () => dk.repeat(tall(), 4, { axis: 0 }),
  'pad of both axes': () => dk.pad(one(), after(2 ** 26, 15)),
  'pad of strings': () => dk.pad(word(), after(2 ** 26, 15)),
  'pad with a word': () => dk.pad(['a'], after(2 ** 28), { constantValues: 'ten  bytes' }),
  'pad of ragged rows': () => dk.pad(rows(), after(0, 2 ** 29)),
  'pad with more ragged rows': () => dk.pad(rows(), after(2 ** 30, 0)),
  'pad of nothing': () => dk.pad(hollow(), after(1, 0, 0)),
  'tile in bytes': () => dk.tile(one(), [2 ** 15, 2 ** 15]),
  'tile beyond 64 bits': () => dk.tile(dk.ones([1, 1, 1, 1]), Array(4).fill(2 ** 16)),
  'tile of strings': () => dk.tile(word(), [2 ** 15, 2 ** 15]),
  'tile of records': () => dk.tile(records(), [2 ** 27]),
  'tile of empty ragged rows': () => dk.tile(dk.ragged([[], []]), [2 ** 29, 1]),
  'toTensor with a shape': () => rows().toTensor({ shape: [2 ** 15, 2 ** 15] }),
  'toTensor with one long row': () => dk.concat([longRow(), dk.zeros([2 ** 15, 0])], 0).toTensor(),
  'padBatch to a length': () => dk.padBatch(rows(), { length: 2 ** 28 }),
  'padBatch to a multiple': () => dk.padBatch(rows(), { multipleOf: 2 ** 30 }),
  'padBatch of empty rows': () => dk.padBatch(tall()),
  sequenceMask: () => dk.sequenceMask([2 ** 30, 1, 1]),
  matrixDiag: () => dk.matrixDiag(row(2 ** 15)),
  scatterNd: () => dk.scatterNd([[0]], [1], [2 ** 30]),
  'add in entries': () => dk.add(column(2 ** 16), row(2 ** 16)),
  'add in bytes': () => dk.add(column(2 ** 15), row(2 ** 15)),
  'add of ragged rows': () => dk.add(longRow(), column(2 ** 15)),
  floorDiv: () => dk.floorDiv(column(2 ** 15, 'int32'), row(2 ** 15, 'int32')),
  clipByValue: () => dk.clipByValue(column(2 ** 15), 0, row(2 ** 15)),
  less: () => dk.less(column(2 ** 16), row(2 ** 16)),
  'where of numbers': () => dk.where(column(2 ** 15, 'bool'), row(2 ** 15), 0),
  'where of strings': () => dk.where(column(2 ** 15, 'bool'), dk.fill([2 ** 15], 'a'), 'b'),
  matMul: () => dk.matMul(column(2 ** 15), column(2 ** 15), { transposeB: true }),
  'matMul of nothing': () => dk.matMul(dk.zeros([2 ** 20, 0]), dk.zeros([0, 2 ** 20])),
  'matMul of batches': () => dk.matMul(dk.ones([2 ** 15, 1, 1, 1]), dk.ones([2 ** 15, 1, 1])),
  'gather of rows': () => dk.gather(dk.ones([1, 2 ** 15]), indices(2 ** 15)),
  'gather of columns': () => dk.gather(column(2 ** 14, 'float64'), indices(2 ** 14), { axis: 1 }),
  'gather of ragged rows': () => dk.gather(longRow(), indices(2 ** 15)),
  'gather of text': () => dk.gather(['x'.repeat(2 ** 16)], indices(2 ** 16)),
  'gather of rows of text': () => dk.gather(dk.fill([1, 2 ** 15], 'a'), indices(2 ** 15)),
  gatherNd: () => dk.gatherNd(dk.ones([1, 2 ** 15]), dk.zeros([2 ** 15, 1], { dtype: 'int32' })),
  stack: () => dk.stack(Array(2 ** 14).fill(row(2 ** 16))),
  unstack: () => dk.unstack(tall()),
  split: () => dk.split(tall(), 2 ** 30),
  randomUniform: () => dk.randomUniform([2 ** 15, 2 ** 15]),
  'randomCategorical in entries': () => dk.randomCategorical(column(2 ** 10), 2 ** 30),
  'randomCategorical in draws': () => dk.randomCategorical(one(), 2 ** 28),
  randomCrop: () => dk.randomCrop(one(), [2 ** 26, 16], { pad: true }),
  'randomCrop of ragged rows': () => dk.randomCrop(rows(), [null, 2 ** 29], { pad: true }),
  randomCropOffsets: () => dk.randomCropOffsets([2 ** 30, 2], [1], { batchDims: 1 }),
  centerCrop: () => dk.centerCrop(one(), [2 ** 26, 16], { pad: true }),
  'reduceSum of empty rows': () => dk.reduceSum(tall(), 1),
  'reduceMax of no rows': () => dk.reduceMax(hollow(), 0),
  'norm of empty rows': () => dk.norm(tall(), 1),
  'median of empty rows': () => dk.median(tall(), 1),
  'transpose to too many empty rows': () => dk.transpose(hollow()),
  fromValueRowids: () => dk.RaggedTensor.fromValueRowids([1], [2 ** 30]),
  fromTensor: () => dk.RaggedTensor.fromTensor(tall()),
  'withUpdates with a word': () =>
    dk.StructuredTensor.fromFields({}, { shape: [2 ** 28] }).withUpdates({ a: 'ten  bytes' }),
  toPyval: () => tall().toPyval(),
  toJSON: () => tall().toJSON(),
  'a TensorArray': () => new dk.TensorArray('float32', { size: 2 ** 30 }),
  'the stack of unwritten elements': () =>
    new dk.TensorArray('float32', { size: 2 ** 10, elementShape: [2 ** 20] }).stack(),
  'fromPyval of the longest array': () => dk.fromPyval(new Array(2 ** 32 - 1)),
  'tensor of the longest array': () => dk.tensor(new Array(2 ** 32 - 1)),
  'ragged of the longest array': () => dk.ragged([new Array(2 ** 32 - 1)]),
  'a shape that is the longest array': () => dk.zeros(new Array(2 ** 32 - 1)),
};
