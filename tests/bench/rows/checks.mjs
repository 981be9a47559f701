// Checks that pass, and so read every value.

import { deckle, dk, jsLoop, tf, tfjs } from '../harness/contenders.mjs';
import { randomValues } from '../harness/data.mjs';
import { denseInput } from '../harness/inputs.mjs';

const COUNT = 1_000_000;

function allFinite(x) {
  for (let i = 0; i < x.length; i++) if (!Number.isFinite(x[i])) return [0];
  return [1];
}

function allSame(x, y) {
  for (let i = 0; i < x.length; i++) if (x[i] !== y[i]) return [0];
  return [1];
}

function allNear(x, y) {
  const epsilon = 10 * 2 ** -23;
  for (let i = 0; i < x.length; i++) {
    if (!(Math.abs(x[i] - y[i]) < epsilon + epsilon * Math.abs(y[i]))) return [0];
  }
  return [1];
}

function noneGreater(x, y) {
  for (let i = 0; i < x.length; i++) if (!(x[i] <= y[i])) return [0];
  return [1];
}

function nearMask(x, y) {
  const epsilon = 10 * 2 ** -23;
  return tf.less(tf.abs(tf.sub(x, y)), tf.add(epsilon, tf.mul(epsilon, tf.abs(y))));
}

function checkContenders(own, { arity, check, mask, loop, Type = Float32Array }) {
  const first = randomValues(Type, COUNT, { limit: 100 });
  const values = Array.from({ length: arity }, () => first.slice());
  const inputs = values.map((x) => denseInput(own, x));
  const [ours, theirs] = ['dk', 'tf'].map((library) => inputs.map((input) => input[library]()));
  const asManyBytes = denseInput(own, randomValues(Type, arity * COUNT)).dk();
  const [maximum] = deckle(
    () => dk.reduceMax(asManyBytes),
    (max) => dk.isFinite(max).data(),
  );
  return [
    // A check that returns has passed.
    deckle(
      () => check(...ours),
      () => [1],
    ),
    { ...maximum, name: 'deckle reduceMax', isYardstick: true },
    tfjs(() => tf.all(mask(...theirs))),
    jsLoop(loop, ...values),
  ];
}

const CHECKS = {
  'assertAllFinite float32': {
    arity: 1,
    check: dk.assertAllFinite,
    mask: tf.isFinite,
    loop: allFinite,
  },
  'assertEqual float32': { arity: 2, check: dk.assertEqual, mask: tf.equal, loop: allSame },
  'assertNear float32': { arity: 2, check: dk.assertNear, mask: nearMask, loop: allNear },
  'assertLessEqual uint8': {
    arity: 2,
    check: dk.assertLessEqual,
    mask: tf.lessEqual,
    loop: noneGreater,
    Type: Uint8Array,
  },
};

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = Object.entries(CHECKS).map(([name, check]) => ({
  name: `${name} 1,000,000`,
  prepare: (own) => checkContenders(own, check),
}));
