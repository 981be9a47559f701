// The demo's trigram model and a beam search over it, in plain JavaScript.

import { readFileSync } from 'node:fs';
import { tokenize } from '../../demo/ngram/model.mjs';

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

/** For each word after those of the prompt: its probability, and those of the likelier words. */
export function choicesOf(sentence, promptLength = 2) {
  const tokens = ['.', '.', ...tokenize(sentence)].slice(promptLength);
  return tokens.slice(2).map((word, i) => {
    const all = probabilitiesAfter(tokens[i], tokens[i + 1]);
    const probability = all[vocabulary.indexOf(word)];
    return { probability, likelier: all.filter((other) => other > probability) };
  });
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function logProbabilityOf(sentence, promptLength) {
  return sum(choicesOf(sentence, promptLength).map(({ probability }) => Math.log(probability)));
}

/** The beams that are kept after each step, best first. Their tokens begin with `start`. */
export function searchBeams(start, { width, penalty, steps }) {
  const history = [];
  let beams = [{ tokens: [start], logProbability: 0 }];
  const extend = ({ tokens, logProbability: before }) =>
    probabilitiesAfter(tokens.at(-2) ?? '.', tokens.at(-1)).map((probability, id) => {
      const logProbability = before + Math.log(probability);
      const score = logProbability / ((5 + tokens.length) / 6) ** penalty;
      const word = vocabulary[id];
      return { tokens: [...tokens, word], logProbability, score, isFinished: word === '.' };
    });
  while (history.length < steps && !beams.every((beam) => beam.isFinished)) {
    const candidates = beams.flatMap((beam) => (beam.isFinished ? [beam] : extend(beam)));
    beams = candidates.sort((a, b) => b.score - a.score).slice(0, width);
    history.push(beams);
  }
  return history;
}
