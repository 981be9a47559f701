import * as dk from 'deckle';
import { SCALARS, sizes, valuesOf } from '../support/arbitraries.js';
import { expectAgreement, expectValue, forAnyTensor } from './property.js';
import * as plain from './reference.js';

const { build, mapAxes, mapEntries, mapLists, times } = plain;

/** Another value of `shape`, with the same lists as the first above `axis`. */
function drawSibling({ value, spec, nulls, draw }, axis, shape) {
  const entries = valuesOf({ ...spec, shape: shape.slice(axis) }, { nulls });
  const sibling = mapEntries(value, axis, () => draw(entries));
  return { value: sibling, x: dk.fromPyval(sibling, { spec: { ...spec, shape } }) };
}

const pluck = (parts, key) => parts.map((part) => part[key]);

test('concat joins along any axis, where a null list is empty unless all are null', () => {
  forAnyTensor({}, (context) => {
    const { shape, rank, draw, int, spell } = context;
    const axis = int(0, rank - 1);
    const drawSize = () => (axis > 0 && int(0, 2) === 2 ? null : draw(sizes));
    const others = times(int(0, 2), () => drawSibling(context, axis, shape.with(axis, drawSize())));
    const parts = [context, ...others];
    const result = dk.concat(pluck(parts, 'x'), spell(axis));
    expectValue(result, plain.concat(pluck(parts, 'value'), axis));
    expect({ ...result.spec, shape }).toEqual(context.spec);
  });
});

test('concat of uniform and ragged inner axes gives ragged ones', () => {
  forAnyTensor({ minRank: 2 }, (context) => {
    const { shape, int } = context;
    const loosened = shape.map((size, axis) => (axis > 0 && int(0, 1) ? null : size));
    const parts = [context, drawSibling(context, 0, loosened)];
    const result = dk.concat(pluck(parts, 'x'), 0);
    expectValue(result, plain.concat(pluck(parts, 'value'), 0));
    expect(result.shape).toEqual(loosened.with(0, 2 * shape[0]));
  });
});

test('stack makes a new axis anywhere', () => {
  forAnyTensor({}, (context) => {
    const { shape, rank, int, spell } = context;
    const axis = int(0, rank);
    const parts = [context, ...times(int(0, 2), () => drawSibling(context, axis, shape))];
    const result = dk.stack(pluck(parts, 'x'), { axis: spell(axis, rank + 1) });
    expectValue(result, plain.stack(pluck(parts, 'value'), axis));
  });
});

const uniformAxis = ({ shape, int }) => {
  const axes = [...shape.keys()].filter((axis) => shape[axis] !== null);
  return axes[int(0, axes.length - 1)];
};

test('unstack gives one tensor for each index of a uniform axis', () => {
  forAnyTensor({}, (context) => {
    const { x, value, shape, spell } = context;
    const axis = uniformAxis(context);
    const parts = dk.unstack(x, { axis: spell(axis) });
    expect(parts).toHaveLength(shape[axis]);
    parts.forEach((part, i) =>
      expectValue(
        part,
        mapLists(value, axis, (list) => list[i]),
      ),
    );
  });
});

test('split cuts a uniform axis by sizes or into equal parts', () => {
  forAnyTensor({}, (context) => {
    const { x, value, shape, int, spell } = context;
    const axis = uniformAxis(context);
    const expectParts = (countOrSizes, cuts) => {
      const parts = dk.split(x, countOrSizes, { axis: spell(axis) });
      expect(parts).toHaveLength(cuts.length - 1);
      for (const [i, part] of parts.entries()) {
        expectValue(
          part,
          mapLists(value, axis, (list) => list.slice(cuts[i], cuts[i + 1])),
        );
      }
    };
    const size = shape[axis];
    const cuts = [0, ...times(int(0, 2), () => int(0, size)).sort(), size];
    const lengths = cuts.slice(1).map((cut, i) => cut - cuts[i]);
    expectParts(lengths, cuts);
    expectParts(lengths.with(int(0, lengths.length - 1), -1), cuts);
    if (size % 2 === 0) expectParts(2, [0, size / 2, size]);
  });
});

test('tile repeats the lists of every axis', () => {
  forAnyTensor({ recordDepth: 1 }, ({ x, value, rank, int }) => {
    const multiples = times(rank, () => [1, 2, 1, 2, 3, 0][int(0, 5)]);
    const tilers = multiples.map((count) => (list) => times(count, () => list).flat());
    expectValue(dk.tile(x, multiples), mapAxes(value, tilers));
  });
});

test('repeat repeats each entry of any axis in place', () => {
  forAnyTensor({}, ({ x, value, shape, rank, int, spell }) => {
    const axis = int(0, rank - 1);
    const isEach = shape[axis] !== null && int(0, 1);
    const repeats = isEach ? times(shape[axis], () => int(0, 3)) : int(0, 3);
    const copies = (entry, i) => times(isEach ? repeats[i] : repeats, () => entry);
    expectAgreement(
      () => dk.repeat(x, repeats, { axis: spell(axis) }),
      () => mapLists(value, axis, (list) => list.flatMap(copies)),
    );
  });
});

test('repeat without an axis flattens first', () => {
  forAnyTensor({ uniformRank: 3 }, ({ x, value, rank }) => {
    const expected = plain.flatten(value, rank).flatMap((entry) => [entry, entry]);
    expectValue(dk.repeat(x, 2), expected);
  });
});

test('pad surrounds every axis, where a new ragged row is empty', () => {
  const dtypes = ['bool', 'uint8', 'int16', 'int64', 'float32', 'float64', 'string', 'timestamp'];
  forAnyTensor({ dtypes, recordDepth: 0 }, ({ x, value, spec, shape, rank, draw, int }) => {
    const paddings = times(rank, () => [int(0, 2), int(0, 2)]);
    const constantValues = draw(SCALARS[spec.dtype]);
    const padded = shape.map((size, i) =>
      size === null ? 0 : size + paddings[i][0] + paddings[i][1],
    );
    const padAxis = (result, [before, after], axis) => {
      const blank = build(padded.slice(axis + 1), () => constantValues);
      const blanks = (count) => times(count, () => blank);
      return mapLists(result, axis, (list) => [...blanks(before), ...list, ...blanks(after)]);
    };
    expectValue(dk.pad(x, paddings, { constantValues }), paddings.reduceRight(padAxis, value));
  });
});
