import { expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import * as dk from 'deckle';
import { fromArrow, toArrow } from 'deckle/arrow';
import fc from 'fast-check';
import { fuzzSettings } from '../support/fuzz-settings.js';
import { checkInvariants } from '../support/internals.js';

const field = (name, type) => new arrow.Field(name, type, true);
const orNull = (values) => fc.option(values, { freq: 4 });

const LEAVES = [
  { type: () => new arrow.Bool(), values: fc.boolean() },
  { type: () => new arrow.Int16(), values: fc.integer({ min: -999, max: 999 }) },
  { type: () => new arrow.Uint64(), values: fc.bigInt(0n, 2n ** 64n - 1n) },
  { type: () => new arrow.Float64(), values: fc.double() },
  { type: () => new arrow.Utf8(), values: fc.string({ unit: 'binary', maxLength: 4 }) },
  { type: () => new arrow.LargeUtf8(), values: fc.string({ maxLength: 4 }) },
  { type: () => new arrow.TimestampMillisecond(), values: fc.date({ noInvalidDate: true }) },
  {
    type: () => new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32()),
    values: fc.constantFrom('a', 'bb', ''),
  },
];

/** Arrow types, each with its values. */
function kinds(depth) {
  if (depth === 0) return fc.constantFrom(...LEAVES);
  const inner = kinds(depth - 1);
  return fc.oneof(
    kinds(0),
    inner.map(({ type, values }) => ({
      type: () => new arrow.List(field('item', type())),
      values: fc.array(orNull(values), { maxLength: 4 }),
    })),
    inner.map(({ type, values }) => ({
      type: () => new arrow.FixedSizeList(2, field('item', type())),
      values: fc.tuple(orNull(values), orNull(values)),
    })),
    fc.tuple(inner, inner).map(([a, b]) => ({
      type: () => new arrow.Struct([field('a', a.type()), field('b', b.type())]),
      values: fc.tuple(orNull(a.values), orNull(b.values)).map(([a, b]) => ({ a, b })),
    })),
  );
}

const samples = kinds(3).chain(({ type, values }) =>
  fc
    .array(orNull(values), { minLength: 1, maxLength: 40, size: 'max' })
    .map((rows) => ({ rows, vector: arrow.vectorFromArray(rows, type()) })),
);

test('slices and chunks of any type come in, go out and survive IPC', () => {
  const property = fc.property(samples, fc.nat(), fc.nat(), ({ rows, vector }, a, b) => {
    const [start, end] = [a % rows.length, b % rows.length].sort((x, y) => x - y);
    const column = vector.slice(start, end + 1).concat(vector);
    const expected = [...rows.slice(start, end + 1), ...rows].map((value) => ({ value }));
    const before = dk.memory().bytes;
    const x = fromArrow(new arrow.Table({ value: column }));
    expect(x.toPyval()).toEqual(expected);
    const back = fromArrow(arrow.tableFromIPC(arrow.tableToIPC(toArrow(x))));
    expect(back.toPyval()).toEqual(expected);
    x.dispose();
    back.dispose();
    expect(dk.memory().bytes).toBe(before);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

const chunksIn = (data) => [
  data,
  ...[...data.children, ...(data.dictionary?.data ?? [])].flatMap(chunksIn),
];

function damage(data, part, place, number) {
  const buffer = data[part];
  if (part === 'length' || part === 'offset') data[part] = number;
  else if (!buffer?.length) return;
  else if (place % 3 === 0) data[part] = buffer.subarray(0, place % buffer.length);
  else buffer[place % buffer.length] = typeof buffer[0] === 'bigint' ? BigInt(number) : number;
}

test('damage gives a DeckleError or a sound tensor, and leaks nothing', () => {
  const parts = fc.constantFrom('valueOffsets', 'values', 'nullBitmap', 'length', 'offset');
  const numbers = fc.oneof(fc.integer({ min: -2, max: 300 }), fc.integer());
  let refused = 0;
  const property = fc.property(samples, parts, fc.nat(), numbers, ({ vector }, part, place, n) => {
    const chunks = chunksIn(vector.data[0]);
    damage(chunks[place % chunks.length], part, place >> 4, n);
    const before = dk.memory().bytes;
    dk.tidy(() => {
      let x;
      try {
        x = fromArrow(vector);
      } catch (error) {
        expect(error).toBeInstanceOf(dk.DeckleError);
        expect(error.cause).toBeUndefined();
        refused++;
        return;
      }
      checkInvariants(x);
      expect(dk.concat([x, x], 0).toPyval()).toEqual([...x.toPyval(), ...x.toPyval()]);
    });
    expect(dk.memory().bytes).toBe(before);
  });
  const settings = fuzzSettings({ seed: 2, numRuns: 600 });
  fc.assert(property, settings);
  expect(refused).toBeGreaterThan(settings.numRuns / 6);
});
