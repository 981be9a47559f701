import * as dk from 'deckle';
import fc from 'fast-check';
import { DTYPES } from '../support/arbitraries.js';
import { expectValue, forAnyTensor } from './property.js';
import { mapEntries, product, reshape, times, transpose } from './reference.js';

test('a random value comes back as it went in, with its spec', () => {
  forAnyTensor({}, ({ x, value, spec }) => {
    expectValue(x, value);
    expect(x.spec).toEqual(spec);
  });
});

test('expandDims wraps each entry in a list, and squeeze undoes it', () => {
  forAnyTensor({}, ({ x, value, shape, rank, int, spell }) => {
    const axis = int(0, rank);
    const expanded = dk.expandDims(x, spell(axis, rank + 1));
    const expected = mapEntries(value, axis, (entry) => [entry]);
    expectValue(expanded, expected);
    expect(expanded.shape).toEqual(shape.toSpliced(axis, 0, 1));
    expectValue(dk.squeeze(expanded, { axis: spell(axis, rank + 1) }), value);
  });
});

test('squeeze without an axis drops every uniform axis of size 1', () => {
  forAnyTensor({ maxRank: 4 }, ({ x, value, shape }) => {
    const drop = (result, size, axis) =>
      size === 1 ? mapEntries(result, axis, ([only]) => only) : result;
    expectValue(dk.squeeze(x), shape.reduceRight(drop, value));
  });
});

test('reshape keeps the entries in row-major order', () => {
  forAnyTensor({ uniformRank: 3 }, ({ x, value, shape, rank, draw, int }) => {
    const sizes = draw(fc.shuffledSubarray([...shape, 1], { minLength: rank + 1 }));
    const merged = int(0, sizes.length);
    const target = [product(sizes.slice(0, merged)), ...sizes.slice(merged)];
    const isOpen = product(target) > 0 && int(0, 1);
    const result = dk.reshape(x, isOpen ? target.with(int(0, target.length - 1), -1) : target);
    expectValue(result, reshape(value, rank, target));
    expect(result.shape).toEqual(target);
  });
});

test.each([2, 3, 4])('transpose permutes %i uniform axes above any others', (moved) => {
  const options = { minRank: moved, maxRank: 4, uniformRank: moved, recordDepth: 1 };
  forAnyTensor(options, ({ x, value, shape, draw }) => {
    const axes = times(shape.length, (axis) => axis);
    const order = draw(fc.shuffledSubarray(axes.slice(0, moved), { minLength: moved }));
    const perm = [...order, ...axes.slice(moved)];
    const result = dk.transpose(x, { perm });
    expectValue(result, transpose(value, shape, order));
    expect(result.shape).toEqual(perm.map((axis) => shape[axis]));
  });
});

test.each([
  ['zerosLike', 0],
  ['onesLike', 1],
])('%s keeps the lists, null ones too, and replaces every value', (name, number) => {
  const dtypes = DTYPES.filter((dtype) => /bool|int|float/.test(dtype));
  forAnyTensor({ dtypes }, ({ x, value, spec, shape, rank }) => {
    const dtype = spec.dtype ?? 'float32';
    const filler = { bool: Boolean, int64: BigInt, uint64: BigInt }[dtype]?.(number) ?? number;
    const expected = mapEntries(value, rank, () => filler);
    const result = dk[name](x);
    expectValue(result, expected);
    expect(result.spec).toEqual({ dtype, shape });
  });
});
