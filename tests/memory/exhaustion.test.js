import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';
import {
  footprint,
  isSanitized,
  withFailingAllocations,
  withTinyBudget,
} from '../support/internals.js';
import { CALLS, FAILING_CALLS, makeInputs, resultOf } from './workload.js';

describe.each(Object.entries(CALLS))('%s', (_name, call) => {
  test('survives the failure of each of its allocations in turn', () => {
    const start = footprint();
    dk.tidy(() => {
      const inputs = makeInputs();
      const [stored, expected] = [JSON.stringify(inputs), resultOf(call, inputs)];
      let refusals = 0;
      // One failure is made good by spilling and trying again. A run of them is not.
      for (const failures of [1, 2 ** 30]) {
        for (let successes = 0, hasFailed = true; hasFailed; successes++) {
          const outcome = withFailingAllocations(successes, failures, () => resultOf(call, inputs));
          if (outcome.error) expect(outcome.error).toMatchObject({ code: 'OUT_OF_MEMORY' });
          else expect(outcome.result).toBe(expected);
          refusals += outcome.error ? 1 : 0;
          hasFailed = outcome.hasFailed;
          expect(resultOf(call, inputs)).toBe(expected);
        }
      }
      expect(refusals).toBeGreaterThan(0);
      expect(JSON.stringify(inputs)).toBe(stored);
    });
    expect(footprint()).toEqual(start);
  });

  test('gives the same result from spilled inputs', () => {
    dk.tidy(() => {
      const inputs = makeInputs();
      expect(withTinyBudget(() => resultOf(call, inputs))).toBe(resultOf(call, inputs));
    });
  });
});

test('100,000 mixed calls, failing ones too, leave memory and the stack as they were', () => {
  const start = footprint();
  const calls = [...Object.values(CALLS), ...FAILING_CALLS];
  // The sanitizers find the same faults in far fewer calls, at many times the cost of each.
  const rounds = Math.ceil((isSanitized ? 2000 : 100_000) / calls.length);
  let failures = 0;
  dk.tidy(() => {
    const inputs = makeInputs();
    for (let i = 0; i < rounds * calls.length; i++) {
      try {
        dk.tidy(() => void calls[i % calls.length](inputs));
      } catch (error) {
        failures += error.name === 'DeckleError' ? 1 : NaN;
      }
    }
  });
  expect(failures).toBe(rounds * FAILING_CALLS.length);
  expect(footprint()).toEqual(start);
});

// The sanitizers' own tables leave no room for a heap of this size.
(isSanitized ? test.skip : test)('a heap above 2 GB works, and runs out without harm', () => {
  const length = 280_000_000;
  const small = dk.range(1000);
  const ones = dk.fill([length], 1, { dtype: 'int32' });
  const ramp = dk.range(length);
  const sums = ramp.add(ones);
  expect(dk.memory().heapBytes).toBeGreaterThan(2 ** 31);
  expect(sums.gather([0, length - 1]).toPyval()).toEqual([1, length]);

  expectFailure(() => dk.clipByValue(ramp, ones, sums), 'OUT_OF_MEMORY', /clipByValue/);
  expect([small, ones, ramp, sums].map((x) => x.reduceMax().item())).toEqual([
    999,
    1,
    length - 1,
    length,
  ]);
  for (const x of [small, ones, ramp, sums]) x.dispose();
});
