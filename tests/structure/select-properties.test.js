import * as dk from 'deckle';
import fc from 'fast-check';
import { sizes, valuesOf } from '../support/arbitraries.js';
import { expectAgreement, expectValue, forAnyTensor } from './property.js';
import * as plain from './reference.js';

const { flatten, mapAxes, mapEntries, mapLists, times } = plain;

test('slice cuts a window, of which a ragged row gives what it has', () => {
  forAnyTensor({}, ({ x, value, shape, int }) => {
    const begin = shape.map((size) => int(0, Math.min(2, size ?? 2)));
    const size = shape.map((limit, axis) => int(-1, (limit ?? 5) - begin[axis]));
    const cuts = size.map((length, axis) => {
      const end = length < 0 ? undefined : begin[axis] + length;
      return (list) => list.slice(begin[axis], end);
    });
    expectValue(dk.slice(x, begin, size), mapAxes(value, cuts));
  });
});

test("stridedSlice follows Python's slices", () => {
  const small = fc.integer({ min: -5, max: 5 });
  const huge = fc.constantFrom(2 ** 31 - 1, 1 - 2 ** 31);
  const bounds = fc.oneof(fc.constant(null), fc.constant(null), small, small, huge);
  const steps = fc.constantFrom(1, 1, -1, -1, 2, -2, 3, -3, 2 ** 31 - 1, 1 - 2 ** 31);
  forAnyTensor({}, ({ x, value, rank, draw, int }) => {
    const count = int(1, rank);
    const [begin, end, strides] = [bounds, bounds, steps].map((of) => times(count, () => draw(of)));
    const cuts = times(
      count,
      (i) => (list) => plain.pythonSlice(list, begin[i], end[i], strides[i]),
    );
    expectValue(dk.stridedSlice(x, begin, end, { strides }), mapAxes(value, cuts));
  });
});

test('reverse turns the lists of any set of axes around', () => {
  forAnyTensor({}, ({ x, value, rank, draw, spell }) => {
    const axes = draw(fc.shuffledSubarray(times(rank, (axis) => axis)));
    const turn = (result, axis) => mapLists(result, axis, (list) => list.toReversed());
    const spelled = axes.map((axis) => spell(axis));
    expectValue(dk.reverse(x, spelled), axes.reduce(turn, value));
  });
});

/** Indices of a shape, below `limit`. Where there is nothing to pick, they are null. */
function drawIndices({ draw, int, nulls }, shape, limit) {
  const places = draw(valuesOf({ dtype: 'bool', shape }, { nulls }));
  const index = (place) => (place === null || limit === 0 ? null : int(0, limit - 1));
  return mapEntries(places, shape.length, index);
}

/** An index limit that suits every list of an axis, or now and then one that may be too high. */
function drawLimit({ int }, value, axis, size) {
  if (size !== null) return size;
  const lengths = flatten(value, axis).flatMap((list) => (list ? [list.length] : []));
  return Math.min(4, ...lengths) + (int(0, 4) === 4 ? 1 : 0);
}

const indexShapes = fc.array(fc.option(sizes, { freq: 2 }), { maxLength: 2 });

test('gather picks along any axis, with dense, ragged and null indices', () => {
  forAnyTensor({}, (context) => {
    const { x, value, shape, rank, draw, int, spell } = context;
    const axis = int(0, rank - 1);
    const indexShape = draw(indexShapes).map((size, i) => (i === 0 ? (size ?? 2) : size));
    const indices = drawIndices(context, indexShape, drawLimit(context, value, axis, shape[axis]));
    const dtype = draw(fc.constantFrom('int32', 'int64', 'uint8'));
    const tensor = dk.fromPyval(indices, { spec: { dtype, shape: indexShape } });
    expectAgreement(
      () => dk.gather(x, tensor, { axis: spell(axis) }),
      () => plain.gather(value, indices, indexShape.length, axis, 0),
    );
  });
});

test('gather with batchDims gives each batch its own indices', () => {
  forAnyTensor({ minRank: 2, maxRank: 4, recordDepth: 1 }, (context) => {
    const { x, value, shape, rank, draw, int } = context;
    const batchDims = int(1, rank - 1);
    const axis = int(batchDims, rank - 1);
    const ownShape = draw(indexShapes);
    const indices = mapEntries(value, batchDims, (batch) =>
      drawIndices(context, ownShape, drawLimit(context, batch, axis - batchDims, shape[axis])),
    );
    const spec = { dtype: 'int32', shape: [...shape.slice(0, batchDims), ...ownShape] };
    expectAgreement(
      () => dk.gather(x, dk.fromPyval(indices, { spec }), { axis, batchDims }),
      () => plain.gather(value, indices, spec.shape.length, axis, batchDims),
    );
  });
});

test('gatherNd follows each path of indices', () => {
  forAnyTensor({}, ({ x, value, shape, rank, nulls, draw, int }) => {
    const depth = int(1, rank);
    const drawPath = () => {
      let list = value;
      return times(depth, (axis) => {
        const length = list?.length ?? shape[axis] ?? 1;
        const isNull = nulls && int(0, 9) === 9;
        const index = isNull ? null : int(0, Math.max(0, length - 1));
        list = list?.[index];
        return index;
      });
    };
    const outer = draw(fc.constantFrom([], [1], [3], [0], [2, 2], [3, null]));
    const places = draw(valuesOf({ dtype: 'bool', shape: outer }, { nulls }));
    const paths = mapEntries(places, outer.length, drawPath);
    const indices = dk.fromPyval(paths, { spec: { dtype: 'int32', shape: [...outer, depth] } });
    const follow = (path) => path.reduce(plain.pick, value);
    expectAgreement(
      () => dk.gatherNd(x, indices),
      () => mapEntries(paths, outer.length, follow),
    );
  });
});

test.each([false, true])('booleanMask keeps what is true, with keepRows %s', (keepRows) => {
  forAnyTensor({}, ({ x, value, shape, rank, nulls, draw, int }) => {
    const maskRank = int(1, rank);
    const flags = valuesOf({ dtype: 'bool', shape: [] }, { nulls });
    const mask = mapEntries(value, maskRank, () => draw(flags));
    const spec = { dtype: 'bool', shape: shape.slice(0, maskRank) };
    const reference = keepRows || shape.includes(null) ? plain.maskRows : plain.maskFlat;
    const result = dk.booleanMask(x, dk.fromPyval(mask, { spec }), keepRows ? { keepRows } : {});
    expectValue(result, reference(value, mask, maskRank));
  });
});
