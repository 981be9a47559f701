import { execFileSync } from 'node:child_process';
import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';

const draw = (options) => Array.from(dk.randomUniform([8], options).data());

test('setSeed repeats the stream, which each call advances', () => {
  const run = (seed) => {
    dk.setSeed(seed);
    const x = dk.range(50);
    return [draw(), draw(), x.randomCrop([3]).toPyval(), x.randomShuffle().toPyval()];
  };
  const first = run(7);
  expect(first[0]).not.toEqual(first[1]);
  expect(run(7)).toEqual(first);
  expect(run(8)).not.toEqual(first);
});

test('neither a failed call nor a seeded one advances the stream', () => {
  dk.setSeed(1);
  const expected = draw();
  dk.setSeed(1);
  expect(() => dk.randomCrop([1, 2], [3])).toThrow(dk.DeckleError);
  expect(() => dk.randomCategorical([1, 2], -1)).toThrow(dk.DeckleError);
  draw({ seed: 4 });
  expect(draw()).toEqual(expected);
});

test('unseeded processes differ', () => {
  const script = "console.log(require('deckle').randomUniform([8]).toPyval())";
  const run = () => execFileSync(process.execPath, ['-e', script], { encoding: 'utf8' });
  expect(run()).not.toBe(run());
});

test('a seed must be whole', () => {
  expectFailure(() => dk.setSeed(0.5), 'INVALID_ARGUMENT', /0\.5/);
  expectFailure(() => draw({ seed: 'a' }), 'INVALID_ARGUMENT', /seed.*"a"/);
});

test.each(['float32', 'float64', 'int32', 'int64'])('%s draws fill their range evenly', (dtype) => {
  const x = dk.randomUniform([10001], { minval: -2, maxval: 3, dtype, seed: 1 });
  expect(x.dtype).toBe(dtype);
  const bins = Array.from(x.data(), (value) => Math.floor(Number(value)));
  expect(new Set(bins)).toEqual(new Set([-2, -1, 0, 1, 2]));
  for (const bin of new Set(bins)) {
    expect(Math.abs(bins.filter((other) => other === bin).length - 2000)).toBeLessThan(160);
  }
});

test('a longer draw starts with the shorter one', () => {
  const long = dk.randomUniform([70], { seed: 2 }).toPyval();
  for (let length = 0; length < 70; length++) {
    expect(dk.randomUniform([length], { seed: 2 }).toPyval()).toEqual(long.slice(0, length));
  }
});

test('one seed shuffles every kind of tensor alike', () => {
  const ids = Array.from({ length: 20 }, (_, id) => id);
  const order = dk.randomShuffle(ids, { seed: 3 }).toPyval();
  expect(order).not.toEqual(ids);
  expect([...order].sort((a, b) => a - b)).toEqual(ids);
  for (const row of [(id) => [id, id + 1], (id) => ids.slice(id), (id) => ({ name: `n${id}` })]) {
    expect(dk.fromPyval(ids.map(row)).randomShuffle({ seed: 3 }).toPyval()).toEqual(order.map(row));
  }
});

test('one record cannot be shuffled', () => {
  expectFailure(() => dk.fromPyval({ a: 1 }).randomShuffle(), expect.any(String), /^randomShuffle/);
});

test('classes are drawn by their odds, and masked ones never', () => {
  const logits = [[-Infinity, 0, -Infinity, Math.log(3), -Infinity]];
  const [draws] = dk.randomCategorical(logits, 8000, { seed: 1 }).toPyval({ int64: 'number' });
  expect(new Set(draws)).toEqual(new Set([1, 3]));
  expect(Math.abs(draws.filter((drawn) => drawn === 1).length - 2000)).toBeLessThan(160);
});
