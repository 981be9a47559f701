import * as dk from 'deckle';
import vm from 'node:vm';

const read = (value, options) => dk.fromPyval(value, options).toPyval();
const repeat = (length, item) => Array.from({ length }, (_, i) => item(i));

describe('tensor', () => {
  test.each([
    [1.5, 'float64', []],
    [[1n, 2n], 'int64', [2]],
    [[[true], [false]], 'bool', [2, 1]],
    [['a', null], 'string', [2]],
    [[new Date(5)], 'timestamp', [1]],
    [[[], []], 'float64', [2, 0]],
    [[1, 'a'], 'variant', [2]],
  ])('infers the dtype and shape of %p', (value, dtype, shape) => {
    const x = dk.tensor(value);
    expect([x.dtype, x.shape, x.toPyval()]).toEqual([dtype, shape, value]);
  });

  test('copies a typed array', () => {
    for (const length of [3, 300]) {
      const source = new Int16Array(length + 1).fill(7).subarray(1);
      const x = dk.tensor(source);
      source.fill(0);
      expect([x.dtype, x.toPyval()]).toEqual(['int16', repeat(length, () => 7)]);
    }
  });

  test.each([
    [1.5, 'int32'],
    [2 ** 31, 'int32'],
    [-1, 'uint8'],
    [NaN, 'int16'],
    [2, 'bool'],
    [1e300, 'float32'],
    [2 ** 63, 'int64'],
    [-1n, 'uint64'],
    ['1', 'float64'],
  ])('refuses %p as %s, and names its place', (value, dtype) => {
    for (const length of [1, 200]) {
      const values = [...repeat(length, () => 1), value];
      const message = `[${length}] is`;
      expect(() => dk.tensor(values, { dtype })).toThrow(message);
      if (typeof value !== 'number') continue;
      expect(() => dk.tensor(Float64Array.from(values), { dtype })).toThrow(message);
    }
  });

  test('converts what a dtype can hold', () => {
    expect(dk.tensor([0.1], { dtype: 'float32' }).item()).toBe(Math.fround(0.1));
    expect(dk.tensor([2 ** 60], { dtype: 'int64' }).item()).toBe(2n ** 60n);
    expect(dk.tensor(Uint8Array.of(1, 0), { dtype: 'bool' }).toPyval()).toEqual([true, false]);
    expect(dk.tensor(dk.tensor([1n, null]), { dtype: 'int8' }).toPyval()).toEqual([1, null]);
  });

  test('reshapes flat values', () => {
    expect(dk.tensor([1, 2, 3, 4, 5, 6], { shape: [-1, 3] }).shape).toEqual([2, 3]);
    expect(dk.tensor([], { shape: [5, 0] }).shape).toEqual([5, 0]);
    expect(() => dk.tensor([1, 2, 3], { shape: [2, -1] })).toThrow('3 values do not fill');
    expect(() => dk.tensor([1], { shape: [-1, -1] })).toThrow('one -1');
  });

  test('points uneven rows to ragged and records to fromPyval', () => {
    expect(() => dk.tensor([[1, 2], [3]])).toThrow(/\[1\] has 1 items but \[0\] has 2.*ragged/);
    expect(() => dk.tensor([[1], null])).toThrow(/\[1\] is a null row.*ragged/);
    expect(() => dk.tensor([[1], 2])).toThrow('[1] is 2 but [0] is a list');
    expect(() => dk.tensor([{ a: 1 }])).toThrow('fromPyval');
  });
});

describe('ragged', () => {
  test('keeps the dimensions past raggedRank uniform', () => {
    const value = [[[1, 2]], [], [[3, 4]]];
    expect(dk.ragged(value).shape).toEqual([3, null, null]);
    expect(dk.ragged(value, { raggedRank: 1 }).shape).toEqual([3, null, 2]);
    expect(dk.ragged([]).shape).toEqual([0, null]);
    expect(() => dk.ragged([[[1], []]], { raggedRank: 1 })).toThrow('[0][1] has 0 items');
    expect(() => dk.ragged([1], { raggedRank: 1 })).toThrow('needs 2 levels');
  });

  test.each([
    [[Int8Array.of(1), null, Int8Array.of(2, 3)], 'int8'],
    [[Int8Array.of(1), null, Uint8Array.of(2, 3)], 'int16'],
    [[Float32Array.of(1), null, Int32Array.of(2, 3)], 'float32'],
    [[dk.tensor([1], { dtype: 'uint8' }), null, [2, 3]], 'uint8'],
    [[BigUint64Array.of(1n), null, Int8Array.of(2, 3)], 'float64'],
  ])('joins typed rows %#', (rows, dtype) => {
    const x = dk.ragged(rows);
    expect([x.dtype, x.toPyval()]).toEqual([dtype, [[1], null, [2, 3]]]);
  });

  test('does not round plain numbers to the dtype of a row beside them', () => {
    expect(dk.ragged([Int8Array.of(1), [0.5, 300]]).toPyval()).toEqual([[1], [0.5, 300]]);
  });
});

describe('fromPyval', () => {
  test('makes only the outermost list uniform', () => {
    expect(dk.fromPyval([[{ a: [1], b: null }]]).spec).toEqual({
      shape: [1, null],
      fields: { a: { dtype: 'float64', shape: [null] }, b: { dtype: null, shape: [] } },
    });
  });

  test('reads holes, undefined and missing keys as null', () => {
    const list = [{ a: { x: 1, y: 2 } }, { a: { x: undefined } }];
    list[3] = {};
    const expected = [{ a: { x: 1, y: 2 } }, { a: { x: null, y: null } }, null, { a: null }];
    expect(read(list)).toEqual(expected);
  });

  test('reads collections, class instances and values of another realm', () => {
    const source = `class Point { x = 1; get hidden() { return 2; } }
      [new Map([['set', new Set([1, 2])], ['bytes', Uint8Array.of(3).buffer],
        ['when', new Date(4)], ['point', new Point()], ['own', Object.create({ inherited: 1 })]])]`;
    expect(read(vm.runInNewContext(source))).toEqual([
      { set: [1, 2], bytes: [3], when: new Date(4), point: { x: 1 }, own: {} },
    ]);
  });

  test.each([() => 1, Symbol('s'), /x/, Promise.resolve(), new Map([[1, 2]])])(
    'refuses %p with its path',
    (onClick) => {
      expect(() => dk.fromPyval([{}, { user: { onClick } }])).toThrow('[1].user.onClick is');
    },
  );

  test('refuses a bigint beyond int64, and says what holds it', () => {
    expect(() => dk.fromPyval([2n ** 63n])).toThrow(/\[0\] is .*uint64/);
    expect(read([2n ** 99n], { spec: 'variant' })).toEqual([2n ** 99n]);
  });

  test('refuses a structuredClone of a tensor', () => {
    const copy = structuredClone(dk.tensor([1]));
    for (const value of [copy, [{ a: copy }], [1, copy]]) {
      expect(() => dk.fromPyval(value)).toThrow('toCloneable');
      expect(() => dk.tensor(copy)).toThrow('toCloneable');
    }
  });

  test('strict refuses nulls, missing keys and mixed kinds', () => {
    const strict = { strict: true };
    expect(() => read([1, null], strict)).toThrow('[1] is null');
    expect(() => read([{ a: 1 }, {}], strict)).toThrow('[1].a is null or missing');
    expect(() => read([{ a: 1 }, { a: 'x' }], strict)).toThrow('[1].a is "x" but [0].a is 1');
  });
});

describe('spec', () => {
  test('reads a later batch of another length alike', () => {
    const { spec } = dk.fromPyval([{ a: Int8Array.of(1), b: { c: 'x' }, d: [] }]);
    const later = dk.fromPyval([{ b: null }, { a: [2], d: [[true]] }], { spec });
    expect(later.spec.fields).toEqual({
      ...spec.fields,
      d: { dtype: 'bool', shape: [null, null] },
    });
    expect(later.fieldNames()).toEqual(['a', 'b', 'd']);
    expect(dk.fromPyval([], { spec }).spec).toEqual({ ...spec, shape: [0] });
  });

  test('makes a sized dimension uniform, unless a row is null', () => {
    const spec = { fields: { p: { shape: [2] } } };
    expect(dk.fromPyval([{ p: [1, 2] }], { spec }).spec.fields.p.shape).toEqual([2]);
    expect(dk.fromPyval([{ p: [1, 2] }, {}], { spec }).spec.fields.p.shape).toEqual([null]);
    expect(() => read([{}, { p: [1] }], { spec })).toThrow('[1].p has 1 items');
  });

  test('wraps a shallower value in lists', () => {
    const spec = { fields: { g: { dtype: 'float64', shape: [null, null] } } };
    const values = [[1, 2], [[3], []], 4, [], null];
    const rows = values.map((g) => ({ g }));
    const wrapped = read(rows, { spec }).map(({ g }) => g);
    expect(wrapped).toEqual([[[1, 2]], [[3], []], [[4]], [], null]);
    expect(() => read([{ g: [1, 'x'] }], { spec })).toThrow('[0].g[1] is "x"');
  });

  test('takes what toJSON writes for integers and dates', () => {
    const spec = { fields: { n: 'int64', t: 'timestamp' } };
    const row = { n: 2n ** 60n + 1n, t: new Date(86_400_001) };
    expect(read(JSON.parse(JSON.stringify(dk.fromPyval([row]))), { spec })).toEqual([row]);
    expect(() => read([{ n: 2 ** 60 }], { spec })).toThrow('[0].n');
    expect(() => read([{ t: '2021-02-30' }], { spec })).toThrow('[0].t');
  });

  test.each([
    ['x', 'float64'],
    [1, 'string'],
    [true, 'int32'],
    [{}, 'int32'],
    [1, { fields: {} }],
    [[1], { dtype: 'float64', shape: [] }],
  ])('refuses %p under %p', (a, field) => {
    expect(() => read([{}, { a }], { spec: { fields: { a: field } } })).toThrow('[1].a is');
  });
});

describe('select', () => {
  test('passes through lists, and never reads other fields', () => {
    const row = {
      a: 1,
      b: [{ c: 2, d: () => 0 }],
      get e() {
        throw new Error('read');
      },
    };
    expect(read([row], { select: ['a', ['b', 'c']] })).toEqual([{ a: 1, b: [{ c: 2 }] }]);
  });

  test('suggests a name for a path that matches nothing, unless there are no records', () => {
    expect(() => read([{ user: { name: 1 } }], { select: [['user', 'nmae']] })).toThrow(
      /user\.nmae.*did you mean "name"/,
    );
    expect(read([], { select: ['a'] })).toEqual([]);
  });
});

describe('tensors of other libraries', () => {
  class OnnxTensor {
    constructor(type, data, dims) {
      Object.assign(this, { type, data, dims });
    }
  }

  test.each([
    [{ width: 1, height: 1, data: Uint8ClampedArray.of(1, 2, 3, 4) }, 'uint8', [[[1, 2, 3, 4]]]],
    [new OnnxTensor('float16', Uint16Array.of(0xc100, 1), [1, 2]), 'float32', [[-2.5, 2 ** -24]]],
    [new OnnxTensor('string', ['a'], [1, 1]), 'string', [['a']]],
    [{ shape: [1, 1], dtype: 'bool', dataSync: () => Uint8Array.of(2) }, 'bool', [[true]]],
  ])('are read as dense tensors %#', (value, dtype, expected) => {
    for (const x of [dk.tensor(value), dk.fromPyval(value)]) {
      expect([x.dtype, x.toPyval()]).toEqual([dtype, expected]);
      expect(x.shape).not.toContain(null);
    }
  });

  test('are refused with their path when their dtype is unknown', () => {
    const packed = new OnnxTensor('int4', Int8Array.of(1), [2]);
    expect(() => dk.fromPyval([{ packed }])).toThrow(/\[0\]\.packed.*int4/);
  });

  test('are never confused with JSON records', () => {
    const record = { type: 'string', data: ['a'], dims: [1], width: 1, height: 1 };
    expect(read(record)).toEqual(record);
  });
});
