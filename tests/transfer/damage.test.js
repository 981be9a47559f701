import { describe, expect, test } from '@jest/globals';
import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';
import { fuzzSettings } from '../support/fuzz-settings.js';
import { seededRandom } from '../support/seeded.js';
import { readSample } from './sample.js';

test.each([[undefined], [7], [{}], [[]], [dk.tensor(1)]])('%# is not a cloneable', (value) => {
  expectFailure(() => dk.fromCloneable(value), 'INVALID_ARGUMENT', /is not a cloneable/);
  expectFailure(() => dk.transferables(value), 'INVALID_ARGUMENT', /is not a cloneable/);
});

test('a later version is unsupported, whatever else it holds', () => {
  const later = { format: 'deckle', version: 2 };
  expectFailure(() => dk.fromCloneable(later), 'UNSUPPORTED', /later version, 2/);
});

const text = (...bytes) => [['x'.repeat(bytes.length)], (c) => c.data.set(bytes), /WTF-8/];

test.each([
  ['falling splits', [[1], [2], [3, 4]], (c) => (c.splits[1] = 3), /entry 1 .* ends before/],
  ['long splits', [[1], [2, 3]], (c) => (c.splits[2] = 4), /from 0 to 4, not from 0 to 3/],
  ['a filled null list', [[1], null], (c) => (c.valid[0] = 0), /null list that is not empty/],
  ['a mask of 2', [1, null], (c) => (c.valid[1] = 2), /validity other than 0 or 1/],
  ['a bool of 2', [true], (c) => (c.data[0] = 2), /bool other than 0 or 1/],
  ['a short buffer', [1, 2], (c) => (c.data = c.data.slice(1)), /8 bytes, but need 16/],
  ['a live field', [{ a: 1 }, null], (c) => (c.valid[0] = 0), /entry 0 of x\[\*\]\.a is not null/],
  ['a name twice', [{ a: 1, b: 2 }], (c) => (c.names[1] = 'a'), /two fields named "a"/],
  ['a cycle', [[1], []], (c) => (c.child = c), /comes twice/],
  ['an unknown tag', [1, 'a'], (c) => (c.data[0] = 9), /entry 0 .* not the tag/],
  ['a split character', ['é', 'a'], (c) => (c.splits[1] = 1), /WTF-8/],
  ['an overlong character', ...text(0xc0, 0x80)],
  ['a character past the last', ...text(0xf4, 0x90, 0x80, 0x80)],
  ['a pair in halves', ...text(0xed, 0xa0, 0xbd, 0xed, 0xb9, 0x82)],
])('%s is damage', (_, value, damage, message) => {
  const form = dk.toCloneable(dk.fromPyval(value));
  damage(form.nodes[0].column.child);
  expectFailure(() => dk.fromCloneable(form), 'INVALID_ARGUMENT', /damaged at nodes\[0\]\.column/);
  expectFailure(() => dk.fromCloneable(form), 'INVALID_ARGUMENT', message);
});

/** Every `[holder, key]` of a form. */
function* partsOf(holder) {
  for (const [key, value] of Object.entries(holder)) {
    yield [holder, key];
    if (value && typeof value === 'object' && !ArrayBuffer.isView(value)) yield* partsOf(value);
  }
}

function withOneByteChanged(array, random) {
  const copy = array.slice();
  new Uint8Array(copy.buffer)[Math.floor(random() * copy.byteLength)] ^= 1 + random() * 255;
  return copy;
}

/** Opens a form, reads all of it and frees it. */
function readWhole(form) {
  dk.tidy(() => {
    const value = dk.fromCloneable(form);
    expect(() => dk.fromCloneable(dk.toCloneable(value)).array?.close?.()).not.toThrow();
    for (const x of [value.records, value.rows, ...Object.values(value.byDtype ?? {})]) {
      if (x?.toPyval) expect(() => x.toPyval()).not.toThrow();
    }
    value.array?.close?.();
  });
}

const JUNK = [null, -1, 0.5, 2 ** 31, 2 ** 53, NaN, 'ragged', {}, [], new Int32Array(1), 1n];
const pick = (items, random) => items[Math.floor(random() * items.length)];

function changesOf(value, random) {
  const changes = [pick(JUNK, random)];
  if (typeof value === 'number') changes.push(value + 1);
  if (ArrayBuffer.isView(value)) {
    changes.push(value.slice(1), ...[1, 2, 3].map(() => withOneByteChanged(value, random)));
  }
  return changes;
}

describe('damage is refused or leaves a sound value, and leaks nothing', () => {
  const { seed, numRuns } = fuzzSettings({ seed: 6, numRuns: 300 });
  const sample = dk.fromCloneable(readSample(1));
  // The first node is too large to be inline, so that a leak shows in the heap.
  const form = dk.toCloneable({ large: dk.ones([100]), ...sample });
  const parts = [...partsOf(form)].map(([holder, key]) => ({ holder, key, value: holder[key] }));

  function isRefused() {
    const { bytes } = dk.memory();
    let refused = false;
    try {
      readWhole(form);
    } catch (error) {
      if (error.name !== 'DeckleError') throw error;
      // A stray exception from inside comes wrapped, as the cause.
      expect(error.cause).toBeUndefined();
      expect(error.message).toMatch(/is damaged at|not a cloneable|later version|the limit of/);
      refused = true;
    }
    expect(dk.memory().bytes).toBeLessThanOrEqual(bytes);
    return refused;
  }

  test('to each part in turn', () => {
    const random = seededRandom(seed);
    let refused = 0;
    for (const { holder, key, value } of parts) {
      for (holder[key] of changesOf(value, random)) refused += isRefused();
      delete holder[key];
      refused += isRefused();
      holder[key] = value;
    }
    expect(refused).toBeGreaterThan(parts.length);
  });

  test('to several parts at once, or with a part in the place of another', () => {
    const random = seededRandom(seed);
    let refused = 0;
    for (let run = 0; run < numRuns; run++) {
      const damaged = Array.from({ length: 1 + random() * 3 }, () => pick(parts, random));
      for (const { holder, key, value } of damaged) {
        const namesakes = parts.filter((part) => part.key === key);
        holder[key] =
          random() < 0.5 ? pick(namesakes, random).value : pick(changesOf(value, random), random);
      }
      refused += isRefused();
      for (const { holder, key, value } of damaged) holder[key] = value;
    }
    expect(refused).toBeGreaterThan(numRuns / 4);
  });
});

test('each property is read once', () => {
  const form = readSample(1);
  const reads = [...partsOf(form)].map(([holder, key]) => {
    const read = { key, value: holder[key], times: 0 };
    Object.defineProperty(holder, key, { get: () => (read.times++, read.value) });
    return read;
  });
  dk.fromCloneable(form);
  expect(reads.filter(({ times }) => times !== 1).map(({ key }) => key)).toEqual([]);
});
