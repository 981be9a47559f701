import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from '@jest/globals';
import * as dk from 'deckle';
import fc from 'fast-check';
import { typedValues } from '../support/arbitraries.js';
import { expectFailure } from '../support/failures.js';
import { observe } from './sample.js';

function travel(x) {
  const form = dk.toCloneable(x);
  return dk.fromCloneable(structuredClone(form, { transfer: dk.transferables(form) }));
}

test('any tensor, and what ops make of it, comes back the same', () => {
  const property = fc.property(typedValues(), ({ spec, value }) => {
    const x = dk.fromPyval(value, { spec });
    const rows = value.length > 0 ? [dk.gather(x, value.length - 1)] : [];
    const all = [x, dk.concat([x, x], 0), dk.reverse(x, [0]), ...rows];
    expect(travel(all).map(observe)).toEqual(all.map(observe));
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test('a worker thread takes a transfer and answers with one', async () => {
  const value = Array.from({ length: 500 }, (_, i) => Array(i % 4).fill(i));
  const rows = dk.ragged(value);
  const form = dk.toCloneable({ rows });
  const worker = new Worker(new URL('echo-worker.js', import.meta.url));
  worker.postMessage(form, dk.transferables(form));
  const reply = dk.fromCloneable((await once(worker, 'message'))[0]);
  await worker.terminate();
  expect(reply.sums.toPyval()).toEqual(value.map((row, i) => row.length * i));
  expect([reply.rows.toPyval(), rows.toPyval()]).toEqual([value, value]);
  expectFailure(() => dk.fromCloneable(form), 'INVALID_ARGUMENT', /is detached/);
  expectFailure(() => dk.transferables(form), 'INVALID_ARGUMENT', /is detached/);
}, 30_000);

test('values that look like the form stay what they are', () => {
  const inner = dk.toCloneable(dk.tensor([1]));
  const value = [{ node: 0 }, { leaf: 1 }, inner, JSON.parse('{"__proto__": {"a": 1}}')];
  const back = dk.fromCloneable(dk.toCloneable(value));
  expect(back).toEqual(value);
  expect(Object.keys(back[3])).toEqual(['__proto__']);
  expect([travel(undefined), travel('a')]).toEqual([undefined, 'a']);
});

test('what is shared is stored once, and shared again', () => {
  const x = dk.tensor([1, 2]);
  let pairs = x;
  for (let i = 0; i < 100; i++) pairs = [pairs, pairs];
  expect(dk.toCloneable(pairs).nodes).toHaveLength(101);
  const back = travel({ x, map: new Map([[x, new Set([x])]]) });
  expect(back.map.get(back.x).has(back.x)).toBe(true);
});

test("transferables are exact, and leave out the user's own buffers", () => {
  const own = new Float32Array(5);
  const form = dk.toCloneable([own, dk.gather(dk.zeros([4, 100], { dtype: 'int16' }), 1)]);
  expect(dk.transferables(form).map((buffer) => buffer.byteLength)).toEqual([200]);
  expect(dk.fromCloneable(form)[0]).toBe(own);
});

test('a restored tensor does not depend on the form', () => {
  const form = dk.toCloneable(dk.ones([100]));
  const x = dk.fromCloneable(form);
  form.nodes[0].column.child.data.fill(9);
  expect(x.reduceSum().item()).toBe(100);
});

test.each([
  [[1, 2, 3], { data: Float64Array.of(1, 0, 3) }],
  [['a', 'secret', 'c'], { data: Uint8Array.of(97, 99), splits: Int32Array.of(0, 1, 1, 2) }],
])('nothing is stored under a null among %j', (values, stored) => {
  const form = dk.toCloneable(dk.fromPyval(values));
  form.nodes[0].column.child.valid = Uint8Array.of(1, 0, 1);
  expect(dk.toCloneable(dk.fromCloneable(form)).nodes[0].column.child).toMatchObject(stored);
});

test('what cannot be stored whole is refused', () => {
  const cycle = { list: [] };
  cycle.list.push(cycle);
  expectFailure(() => dk.toCloneable(cycle), 'INVALID_ARGUMENT', /list\[0\] is a cycle/);
  let deep = [];
  for (let i = 0; i < 300; i++) deep = [deep];
  expectFailure(() => dk.toCloneable(deep), 'LIMIT_EXCEEDED', /depth/);
  class Model {
    weights = [dk.tensor(1)];
  }
  expectFailure(() => dk.toCloneable({ m: new Model() }), 'INVALID_ARGUMENT', /m is .* lost/);
  const gone = dk.tensor(1);
  gone.dispose();
  expectFailure(() => dk.toCloneable([gone]), 'DISPOSED');
});

test.each([
  ['Tensor', dk.tensor([1])],
  ['RaggedTensor', dk.ragged([[1], []])],
  ['StructuredTensor', dk.fromPyval([{ a: 1 }])],
  ['LabeledTensor', dk.labeled([1], ['a'])],
  ['TensorArray', new dk.TensorArray('float64')],
])('a plain copy of a %s points to toCloneable', (_, x) => {
  const copy = structuredClone(x);
  const ops = {
    add: (value) => dk.add(1, value),
    concat: (value) => dk.concat([value, value], 0),
    indices: (value) => dk.gather([1], value),
    labeled: (value) => dk.labeled(value, []),
    write: (value) => new dk.TensorArray('float64', { size: 1 }).write(0, value),
    fromFields: (value) => dk.StructuredTensor.fromFields({ value }),
    ...Object.fromEntries(
      ['tensor', 'ragged', 'fromPyval', 'reduceSum', 'toCloneable'].map((name) => [name, dk[name]]),
    ),
  };
  const silent = [];
  for (const [name, run] of Object.entries(ops)) {
    [copy, [copy], [[copy]], [1, copy]].forEach((value, nesting) => {
      try {
        run(value);
        silent.push([name, nesting]);
      } catch (error) {
        if (!/with toCloneable/.test(error.message)) silent.push([name, nesting, error.message]);
      }
    });
  }
  expect(silent).toEqual([]);
  expectFailure(() => dk.fromPyval([{ a: { b: copy } }]), 'INVALID_ARGUMENT', /toCloneable/);
  expectFailure(() => dk.fromCloneable(copy), 'INVALID_ARGUMENT', /copy of a tensor/);
});

test('a TensorArray keeps an element written before its element shape was inferred', () => {
  const array = new dk.TensorArray('float64', { size: 2, inferShape: false }).write(0, [1, 2, 3]);
  new dk.TensorArray('float64', { handle: array.handle, inferShape: true }).write(1, [4]);
  const back = travel(array);
  expect(back).toMatchObject({ inferShape: false, elementShape: [1] });
  expectFailure(() => back.stack(), 'SHAPE_MISMATCH');
  expect(back.concat().toPyval()).toEqual([1, 2, 3, 4]);
});
