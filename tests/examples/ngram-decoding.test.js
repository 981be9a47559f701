import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { tokenize, TrigramModel } from '../../demo/ngram/model.mjs';

const text = readFileSync('demo/ngram/moby-dick.txt', 'utf8');
const words = ['.', '.', ...tokenize(text), '.'];
const vocabulary = [...new Set(words)];

/** The next word's probabilities, counted from the text in plain JavaScript. */
function probabilitiesAfter(before, last) {
  const estimate = (seen, fallback) => {
    const counts = new Map();
    for (const word of seen) counts.set(word, (counts.get(word) ?? 0) + 1);
    const prior = fallback ? 0.1 : 0;
    return vocabulary.map(
      (word, id) =>
        ((counts.get(word) ?? 0) + prior * (fallback?.[id] ?? 0)) / (seen.length + prior),
    );
  };
  const afterOne = words.filter((_, i) => i >= 2 && words[i - 1] === last);
  const afterTwo = words.filter((_, i) => words[i - 1] === last && words[i - 2] === before);
  return estimate(afterTwo, estimate(afterOne, estimate(words)));
}

/** For each word after the two of the prompt: its probability, and those of the likelier words. */
function choicesOf(sentence) {
  const tokens = tokenize(sentence);
  return tokens.slice(2).map((word, i) => {
    const all = probabilitiesAfter(tokens[i], tokens[i + 1]);
    const probability = all[vocabulary.indexOf(word)];
    return { probability, likelier: all.filter((other) => other > probability) };
  });
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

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
        const logs = choicesOf(beam.text).map(({ probability }) => Math.log(probability));
        expect(beam.logProbability).toBeCloseTo(sum(logs), 3);
      }
    }
  });
});

test('the model names a word of the prompt that it has never seen', () => {
  expect(() => new TrigramModel('A whale.').start(['a laptop'])).toThrow('"laptop"');
});
