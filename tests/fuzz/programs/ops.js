// How to call each exported function: rows of [names, a maker of plausible arguments].

import * as dk from 'deckle';
import { hasRows, isDense, isFloat, isNumeric, isRecords, rowsOf } from './draws.js';

/** Makes `[x, ...rest(d, x)]` for a tensor that passes the tests. */
export function on(tests, rest = () => []) {
  return (d) => {
    const x = d.tensor(...tests);
    return [x, ...rest(d, x)];
  };
}

export const REDUCTIONS = `reduceAll reduceAny reduceSum reduceProd reduceMin reduceMax reduceMean
  reduceVariance reduceStd reduceLogsumexp reduceEuclideanNorm countNonzero`;
export const UNARY = 'negative abs square floor ceil round sqrt exp log isNan isInf isFinite';
export const ARITHMETIC = 'add subtract multiply divide floorDiv floorMod pow minimum maximum';
export const COMPARISONS = 'equal notEqual less lessEqual greater greaterEqual allEqual';

const isLeaves = (x) => !isRecords(x);
const isBool = (x) => x.dtype === 'bool';
const reduceOptions = (d, x) => d.some({ axis: d.axes(x), keepDims: true, skipNaN: true });
const orderedBy = (d, x) => (isRecords(x) ? { by: d.path(x) } : {});
const cropOptions = (d, x) => d.some({ pad: true, padValue: d.filler(x) });

function mask(d, shape = d.shape()) {
  const masks = d.pool.tensors().filter(isBool);
  if (masks.length > 0 && d.chance(0.2)) return d.pick(masks);
  return d.nested(shape, () => d.chance());
}

function indicesInto(d, sizes, count = d.int(1, 3)) {
  return d.list(count, () => sizes.map((size) => d.int(0, (size ?? 1) - 1)));
}

function several(d) {
  const x = d.tensor();
  const alike = (y) => y.rank === x.rank && isRecords(y) === isRecords(x);
  return [[x, ...d.list(d.int(0, 2), () => (d.chance(0.7) ? x : d.tensor(alike)))], d.axis(x)];
}

function readOptions(d, x) {
  const select = isRecords(x) ? [d.path(x)] : undefined;
  return d.some({ spec: (d.chance(0.8) ? x : d.tensor()).spec, select, strict: d.chance(0.3) });
}

/** Makes the arguments from a tensor that is not itself one of them. */
function from(tests, make) {
  return (d) => make(d, d.tensor(...tests));
}

const nest = (d) => ({ one: d.tensor(), more: [d.labeled(), 'leaf', d.tensor()] });
const cloneable = (d) => [dk.toCloneable([nest(d), d.tensorArray()])];

const VALUES = [
  ['tensor', from([isDense], (d, x) => [x.toPyval(), d.some({ dtype: x.dtype, shape: [-1] })])],
  ['tensor', (d) => [d.dense().data(), d.some({ dtype: d.dtype(), shape: [1, -1] })]],
  ['ragged', from([isLeaves], (d, x) => [x.toPyval(), d.some({ dtype: x.dtype, raggedRank: 1 })])],
  ['ragged fromPyval', (d) => [d.list(3, () => d.dense(d.shape(1), 'float32').data())]],
  ['fromPyval', (d) => [d.list(2, () => ({ a: d.tensor(), b: d.nested([null], d.random) }))]],
  ['fromPyval', from([], (d, x) => [x.toPyval(), readOptions(d, x)])],
  ['fromJSON', from([], (d, x) => [JSON.stringify(x), readOptions(d, x)])],
  ['fromJSON', from([], (d, x) => [Buffer.from(JSON.stringify(x)), d.some({ lines: true })])],
  ['cast', on([isLeaves], (d) => [d.dtype()])],
  ['narrow', on([], (d, x) => [d.some({ spec: x.spec })])],
  ['isNull', on([], (d, x) => [d.some({ axis: d.axis(x) })])],
  ['fillNull', on([], (d, x) => [d.chance(0.8) ? d.filler(x) : []])],
  ['toCloneable', (d) => [d.pick([nest(d), d.tensor(), d.tensorArray()])]],
  ['fromCloneable transferables', cloneable],
  ['keep', (d) => [nest(d)]],
  ['tidy', from([], (d, x) => [() => dk.stack([x, x]).reverse(0)])],
  ['mapStructure', (d) => [(x) => d.own(dk.isNull(x)), nest(d)]],
];

const MATH = [
  [REDUCTIONS, on([isNumeric], (d, x) => [reduceOptions(d, x)])],
  ['reduceSum reduceMax', on([isLeaves], (d, x) => [{ axis: d.axis(x), dtype: d.dtype() }])],
  ['argMax argMin', on([isNumeric, hasRows], (d, x) => [d.axis(x)])],
  ['softmax logSoftmax', on([isFloat, hasRows], (d, x) => [d.some({ axis: d.axis(x) })])],
  [
    'cumsum',
    on([isNumeric, hasRows], (d, x) => [
      { axis: d.axis(x), ...d.some({ exclusive: true, reverse: true, dtype: d.dtype() }) },
    ]),
  ],
  ['norm', on([isNumeric], (d, x) => [d.some({ axis: d.axis(x), ord: d.pick([1, 3, Infinity]) })])],
  ['globalNorm', (d) => [d.list(d.int(0, 3), () => d.tensor(isNumeric))]],
  ['median', on([isNumeric], (d, x) => [reduceOptions(d, x)])],
  ['quantile', on([isNumeric], (d, x) => [d.pick([0, 0.3, 1, [0.5, 1]]), reduceOptions(d, x)])],
  [
    'matMul',
    on([isFloat, isDense, (x) => x.rank > 1], (d, x) => [
      x,
      { [d.pick(['transposeA', 'transposeB'])]: true },
    ]),
  ],
  [
    'sort argsort',
    on([hasRows], (d, x) => [
      { ...orderedBy(d, x), ...d.some({ axis: d.axis(x), direction: 'DESCENDING' }) },
    ]),
  ],
  [
    'matMul',
    (d) => [
      d.dense([...d.shape(d.int(1, 2)), 3], 'float32'),
      d.dense([3, ...d.shape(1)], 'float32'),
    ],
  ],
  ['topK', on([hasRows], (d, x) => [d.int(0, 3), orderedBy(d, x)])],
  ['groupBy', on([hasRows], (d, x) => [d.dense([rowsOf(x)])])],
  ['groupBy', on([isRecords], (d, x) => [d.path(x)])],
  [UNARY, on([isNumeric])],
  [ARITHMETIC, on([isNumeric], (d, x) => [d.beside(x)])],
  [COMPARISONS, on([isLeaves], (d, x) => [isNumeric(x) ? d.beside(x) : d.pick([x, d.filler(x)])])],
  ['logicalNot where', (d) => [mask(d)]],
  ['logicalAnd logicalOr', (d) => [mask(d, [2, 17]), mask(d, [17]), d.chance()]],
  ['clipByValue', on([isNumeric], (d, x) => [d.int(-1, 1), d.beside(x)])],
  [
    'where',
    from([], (d, x) => [
      mask(
        d,
        x.shape.map((size) => size ?? 1),
      ),
      x,
      d.beside(x),
    ]),
  ],
];

const STRUCTURE = [
  ['zeros ones', (d) => [d.integers(d.shape()), d.some({ dtype: d.dtype() })]],
  ['fill', (d) => [d.shape(), d.filler(d.tensor(isLeaves)), d.some({ dtype: d.dtype() })]],
  ['range', (d) => [d.int(-2, 3), d.int(0, 20), d.some({ delta: 0.5, dtype: d.dtype() })]],
  ['zerosLike onesLike', on([], (d) => [d.some({ dtype: d.dtype() })])],
  ['reshape', on([], (d, x) => [d.pick([[-1], [1, -1], d.shuffled(x.shape)])])],
  ['expandDims', on([], (d, x) => [d.int(-1, x.rank)])],
  ['squeeze', on([], (d, x) => [d.some({ axis: x.shape.indexOf(1) })])],
  ['transpose', on([], (d, x) => [d.some({ perm: d.shuffled([...x.shape.keys()]) })])],
  ['slice', on([], (d, x) => [d.within(x), x.shape.map(() => d.int(-1, 1))])],
  [
    'stridedSlice',
    on([], (d, x) => {
      const each = (choices) => x.shape.map(() => d.pick(choices));
      const ends = [null, null, -9, -2, 0, 1, 3, 20];
      return [each(ends), each(ends), d.some({ strides: each([1, 2, -1, -3]) })];
    }),
  ],
  [
    'gather',
    on([hasRows], (d, x) => {
      const axis = d.int(0, x.rank - 1);
      const batchDims = d.int(0, axis);
      const shape = [...x.shape.slice(0, batchDims), ...d.pick([[], [3], [2, null]])];
      return [d.nested(shape, () => d.int(0, (x.shape[axis] ?? 1) - 1)), { axis, batchDims }];
    }),
  ],
  ['gatherNd', on([hasRows], (d, x) => [indicesInto(d, x.shape.slice(0, d.int(1, x.rank)))])],
  [
    'scatterNd',
    from([isDense, hasRows], (d, x) => [
      indicesInto(d, [4], rowsOf(x)),
      x,
      [4, ...x.shape.slice(1)],
    ]),
  ],
  ['concat stack', several],
  ['unstack', on([hasRows], (d, x) => [d.some({ axis: d.axis(x) })])],
  ['split', on([hasRows], (d, x) => [d.pick([1, 2, d.lengths(rowsOf(x))]), d.some({ axis: -1 })])],
  ['tile', on([], (d, x) => [d.integers(x.shape.map(() => d.pick([1, 1, 2, 2, 0])))])],
  ['repeat', on([], (d, x) => [d.int(0, 2), d.some({ axis: d.axis(x) })])],
  ['repeat', on([hasRows], (d, x) => [d.integers(d.list(rowsOf(x), () => d.int(0, 2))), 0])],
  ['reverse', on([], (d, x) => [d.axes(x)])],
  [
    'pad',
    on([], (d, x) => [
      d.nested([x.rank, 2], () => d.int(0, 1)),
      d.some({ constantValues: d.filler(x) }),
    ]),
  ],
  ['sequenceMask', (d) => [d.dense(d.shape(), 'int32'), d.some({ maxlen: d.int(0, 17) })]],
  ['matrixDiag', on([isDense, hasRows])],
  [
    'booleanMask',
    on([hasRows], (d, x) => [mask(d, x.shape.slice(0, d.int(1, 2))), d.some({ keepRows: true })]),
  ],
  [
    'padBatch',
    on([isLeaves, (x) => x.rank > 1], (d, x) => [
      {
        ...d.some({ maxLength: d.int(0, 4), length: d.int(3, 18), multipleOf: d.int(1, 4) }),
        ...d.some({ side: 'left', truncate: 'left', value: d.filler(x), dtype: d.dtype() }),
      },
    ]),
  ],
  ['unpad', on([isDense], (d, x) => [d.dense(x.shape.slice(0, 2).map(Number), 'int32', 1)])],
];

const DRAWS = [
  [
    'randomCrop',
    on([], (d, x) => {
      const batchDims = d.int(0, 1);
      const size = d.within(x).map((side) => d.pick([side, side, null, 3]));
      return [size.slice(batchDims), { batchDims, seed: d.seed(), ...cropOptions(d, x) }];
    }),
  ],
  ['randomCropOffsets', from([isDense], (d, x) => [x.shape, d.within(x), d.some({ seed: 1 })])],
  ['crop', on([], (d, x) => [d.integers(x.shape.map(() => d.int(0, 1))), d.within(x)])],
  ['centerCrop', on([], (d, x) => [d.within(x).map((side) => side + 1), cropOptions(d, x)])],
  ['setSeed', (d) => [d.seed()]],
  [
    'randomUniform',
    (d) => [d.shape(), d.some({ minval: 1, maxval: 5, dtype: d.dtype(), seed: 2 })],
  ],
  ['randomShuffle', on([], (d) => [d.some({ seed: d.seed() })])],
  [
    'randomCategorical',
    on([isFloat, (x) => x.rank === 2], (d) => [d.int(0, 3), d.some({ seed: 3 })]),
  ],
  [
    'gatherTree',
    (d) => {
      const shape = d.shape(3);
      const parents = d.dense(shape, 'int32', shape[2] - 1);
      return [d.dense(shape, 'int32'), parents, d.dense([shape[1]], 'int32'), d.int(0, 9)];
    },
  ],
];

const report = (d) => d.some({ message: 'note', summarize: d.int(0, 4) });

const CHECKS = [
  ['assert', (d) => [mask(d), d.some({ data: [d.tensor(), 'note'] })]],
  [
    `assertEqual assertNoneEqual assertLess assertLessEqual assertGreater assertGreaterEqual
      assertClose`,
    on([isNumeric], (d, x) => [d.beside(x), report(d)]),
  ],
  ['assertNear', on([isNumeric], (d, x) => [d.beside(x), d.some({ rtol: 0.5, atol: 2 })])],
  [
    'assertPositive assertNonNegative assertNegative assertNonPositive assertAllFinite',
    on([isNumeric], (d) => [report(d)]),
  ],
  ['assertRank assertRankAtLeast', on([], (d) => [d.int(0, 3), report(d)])],
  ['checkShape', on([], (d, x) => [x.shape.map((size) => d.pick([size, size, null, 2]))])],
  ['assertShapes', (d) => [d.list(2, () => [d.tensor(), [d.pick(['N', 'M', null]), '...']])]],
  ['checkPaddings', (d) => [d.nested([2, 2], () => d.int(0, 1))]],
  ['isNumericTensor', on([])],
  ['isNonDecreasing isStrictlyIncreasing', on([isNumeric])],
];

export const OPS = [...VALUES, ...MATH, ...STRUCTURE, ...DRAWS, ...CHECKS];
