import * as dk from 'deckle';
import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';

const isRecord = (value) =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** Equality, except that a missing key may come back as null. */
function cameBack(got, sent) {
  if (Array.isArray(sent)) {
    if (!Array.isArray(got) || got.length !== sent.length) return false;
    return sent.every((item, i) => cameBack(got[i], item));
  }
  if (sent instanceof Date) return got instanceof Date && Object.is(+got, +sent);
  if (!isRecord(sent)) return Object.is(got, sent);
  return (
    isRecord(got) &&
    Object.keys(sent).every((key) => Object.hasOwn(got, key)) &&
    Object.keys(got).every((key) => cameBack(got[key], Object.hasOwn(sent, key) ? sent[key] : null))
  );
}

const text = fc.string({ unit: fc.constantFrom('a', 'é', '\ufeff', '\ud83d', '\ude00', '\0') });
const key = fc.constantFrom('a', 'b', '', '0', '__proto__', 'constructor');
const scalars = [
  fc.double(),
  text,
  fc.boolean(),
  fc.date(),
  fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
];

/** Values of one type, with nulls anywhere; sometimes of two types in one place. */
function valuesOf(random, depth) {
  const inner = () => valuesOf(random, depth - 1);
  const choice = depth === 0 ? 0 : random(6);
  let values;
  if (choice === 0) values = scalars[random(scalars.length)];
  else if (choice <= 2) values = fc.array(inner(), { maxLength: 4 });
  else if (choice === 3) values = fc.oneof(inner(), inner());
  else values = fc.array(fc.tuple(key, inner()), { maxLength: 3 }).map(Object.fromEntries);
  return fc.option(values);
}

const batches = fc.array(fc.nat(), { minLength: 32, maxLength: 32 }).chain((draws) => {
  let next = 0;
  const values = valuesOf((limit) => draws[next++ % draws.length] % limit, 3);
  return fc.oneof(fc.array(values, { maxLength: 4 }), fc.array(values, { minLength: 70 }));
});

const forAllBatches = (holds) => fc.assert(fc.property(batches, holds), { seed: 7, numRuns: 200 });

test('any value comes back', () => {
  forAllBatches((value) => cameBack(dk.fromPyval(value).toPyval(), value));
});

test("a value's own spec reads it alike", () => {
  forAllBatches((value) => {
    const { spec } = dk.fromPyval(value);
    const again = dk.fromPyval(value, { spec });
    expect(again.spec).toEqual(spec);
    return cameBack(again.toPyval(), value);
  });
});

test('tensors of any kind may stand among plain values', () => {
  forAllBatches((value) => {
    const half = value.slice(value.length >> 1);
    const mixed = [{ a: dk.fromPyval(value) }, { a: half }, dk.fromPyval({ a: half }), null];
    return cameBack(dk.fromPyval(mixed).toPyval(), [{ a: value }, { a: half }, { a: half }, null]);
  });
});

const folder = new URL('../../node_modules/vega-datasets/data/', import.meta.url);

test.each(readdirSync(folder).filter((name) => name.endsWith('.json')))('%s comes back', (name) => {
  const value = JSON.parse(readFileSync(new URL(name, folder), 'utf8'));
  expect(cameBack(dk.fromPyval(value).toPyval(), value)).toBe(true);
});
