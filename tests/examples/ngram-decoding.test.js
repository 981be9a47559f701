import { execFileSync } from 'node:child_process';
import { TrigramModel } from '../../demo/ngram/model.mjs';
import { choicesOf, logProbabilityOf } from '../support/trigrams.js';

describe('the example', () => {
  let results;
  beforeAll(() => {
    results = JSON.parse(execFileSync(process.execPath, ['demo/examples/ngram-decoding.mjs']));
    expect(results).toHaveLength(3);
  });

  test('decodes greedily by the likeliest word', () => {
    expect(results[0].greedy).toBe('call me ishmael.');
    const choices = results.flatMap(({ greedy }) => choicesOf(greedy));
    expect(choices.flatMap(({ likelier }) => likelier)).toEqual([]);
  });

  test('samples other words too, from the 40 likeliest', () => {
    const choices = results.flatMap(({ sampled }) => choicesOf(sampled));
    const worstRank = Math.max(...choices.map(({ likelier }) => likelier.length));
    expect(worstRank).toBeGreaterThan(0);
    expect(worstRank).toBeLessThan(40);
  });

  test('gives four different beams, best first, with their log-probabilities', () => {
    for (const { beams } of results) {
      expect(new Set(beams.map((beam) => beam.text)).size).toBe(4);
      const scores = beams.map((beam) => beam.logProbability);
      expect(scores).toEqual([...scores].sort((a, b) => b - a));
      for (const beam of beams) {
        expect(beam.logProbability).toBeCloseTo(logProbabilityOf(beam.text), 3);
      }
    }
  });
});

test('the model names a word of the prompt that it has never seen', () => {
  expect(() => new TrigramModel('A whale.').start(['a laptop'])).toThrow('"laptop"');
});
