import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';

const fails = (call, message) => expectFailure(call, 'ASSERTION_FAILED', message);
const refuses = (call, message) => expectFailure(call, 'INVALID_ARGUMENT', message);
const rowsOf = (...lengths) => dk.ragged(lengths.map((length) => Array(length).fill(1)));
const shape = (sizes) => new dk.TensorShape(sizes);

describe.each([
  ['dense', () => dk.zeros([2, 3])],
  ['ragged', () => rowsOf(3, 3)],
  ['structured', () => dk.fromPyval(Array(2).fill(Array(3).fill({ a: [1] })))],
])('a %s tensor', (_, make) => {
  test('has one rank', () => {
    const x = make();
    x.assertRank(2);
    x.assertRank([0, 2]);
    x.assertRankAtLeast(2);
    fails(() => x.assertRank([1, 3]), /^assertRank: x must have rank 1 or 3, but has rank 2/);
    fails(() => x.assertRankAtLeast(3), /rank 3 or more/);
  });

  test('is returned by checkShape if it fits', () => {
    const x = make();
    for (const sizes of [[2, 3], [null, 3], dk.tensor([2, 3]), shape([2, null]), shape(null)]) {
      expect(x.checkShape(sizes)).toBe(x);
    }
    fails(() => x.checkShape([2, 4]), /expected shape \[2, 4\].*axis 1/);
    fails(() => x.checkShape([2]), /must have rank 1/);
  });

  test('binds names', () => {
    expect(dk.assertShapes([[make(), ['N', 'M']]])).toEqual({ N: 2, M: 3 });
  });
});

test('a plain value comes back as a tensor, and a scalar is not a vector of one', () => {
  expect(dk.checkShape([1, 2], [2])).toBeInstanceOf(dk.Tensor);
  fails(() => dk.checkShape(1, [1]));
  fails(() => dk.assertShapes([[[1], []]]));
});

test('the first row of another length is named', () => {
  fails(() => rowsOf(2, 2, 1, 5).checkShape([4, 2]), /x\[2\] has length 1/);
  fails(() => dk.assertShapes([[rowsOf(2, 3), [2, 'T']]]), /tensor 0\[1\] has length 3.*"T"/);
  const deep = dk.ragged([[[1]], [[2], []]]);
  fails(() => deep.checkShape([2, null, 1]), /x\[1(, |\]\[)1\] has length 0/);
});

test.each([
  [['...', 'C'], { C: 4 }],
  [['N', '...'], { N: 2 }],
  [['N', '...', 'C'], { N: 2, C: 4 }],
  [['N', null, '...', 4], { N: 2 }],
  [['...', 2, 'H', 4], { H: 3 }],
  [['...'], {}],
])('the pattern %j fits [2, 3, 4]', (pattern, names) => {
  expect(dk.assertShapes([[dk.zeros([2, 3, 4]), pattern]])).toEqual(names);
});

test('a failure tells which tensor bound the name', () => {
  const pairs = [
    [1, []],
    [dk.zeros([3, 8]), [3, 'N']],
    [dk.zeros([7]), ['N', '...']],
  ];
  fails(
    () => dk.assertShapes(pairs, { message: 'labels', summarize: 3 }),
    /labels: .*tensor 2 has size 7 at axis 0, not 8; "N" was bound to 8 by axis 1 of tensor 1/,
  );
  fails(() => dk.assertShapes([[[1], ['A', '...', 'B']]]), /rank 2 or more/);
});

test('any string is a name', () => {
  const names = dk.assertShapes([[dk.zeros([2, 0]), ['__proto__', 'constructor']]]);
  expect(JSON.stringify(names)).toBe('{"__proto__":2,"constructor":0}');
});

test('a malformed check is not a failed one', () => {
  refuses(() => dk.assertRank(1, -1), /rank.*-1/);
  refuses(() => dk.assertRank(1, []), /empty/);
  refuses(() => dk.assertRank(1, 0, { mesage: '' }), /did you mean "message"/);
  refuses(() => dk.checkShape([1], [1.5]), /shape\[0\].*1\.5/);
  refuses(() => dk.checkShape([1]), /shape/);
  refuses(() => dk.assertShapes([[[1], ['...', '...']]]), /only one/);
  refuses(() => dk.assertShapes([[1]]), /item 0/);
});

describe('TensorShape', () => {
  test('tells what it knows', () => {
    const facts = (of) => [of.rank, of.isFullyDefined(), `${of}`];
    expect(facts(shape([2, null]))).toEqual([2, false, '[2, null]']);
    expect(facts(shape([]))).toEqual([0, true, '[]']);
    expect(facts(shape(null))).toEqual([null, false, '<unknown>']);
    refuses(() => shape(null).asList(), /unknown/);
    refuses(() => shape([-1]), /shape\[0\]/);
  });

  test('merges with compatible shapes only', () => {
    const partial = shape([2, null]);
    const others = [[null, 3], shape(null), [3, 3], [2]];
    expect(others.map((x) => partial.isCompatibleWith(x))).toEqual([true, true, false, false]);
    expect(partial.mergeWith([null, 0]).asList()).toEqual([2, 0]);
    expect(shape(null).mergeWith(partial).asList()).toEqual([2, null]);
    expectFailure(() => partial.mergeWith([3, 3]), 'SHAPE_MISMATCH', /axis 0/);
  });

  test('stands for a shape', () => {
    expect(dk.zeros(shape([2, 3])).shape).toEqual([2, 3]);
    expect(dk.reshape([1, 2], shape([2, 1])).shape).toEqual([2, 1]);
    expect(dk.tensor([1, 2], { shape: shape([1, 2]) }).shape).toEqual([1, 2]);
    expect(rowsOf(1, 2).toTensor({ shape: shape([3, null]) }).shape).toEqual([3, 2]);
    refuses(() => dk.zeros(shape(null)), /unknown rank/);
  });
});
