import { describe, expect, test } from '@jest/globals';
import * as dk from 'deckle';
import { seededRandom } from '../support/seeded.js';

const VOCABULARY = 4;
const BANNED = -Infinity;

const remember = (memory, token) => (memory * 31 + token + 1) % 100_003;

/** Logits that depend on the whole history, which `memory` hashes. */
function logitsAfter(memory) {
  const random = seededRandom(Math.imul(memory, memory + 7919));
  return Array.from({ length: VOCABULARY }, () => 4 * random());
}

function model({ inputs, state }) {
  const tokens = inputs.toPyval();
  const memories = state.memory.toPyval().map((memory, row) => remember(memory, tokens[row]));
  return { outputs: dk.tensor(memories.map(logitsAfter)), state: { memory: dk.tensor(memories) } };
}

async function search(step, options) {
  const found = await dk.beamSearch(step, { startTokens: [1], endToken: 0, ...options });
  return { sequences: found.sequences.toPyval(), scores: found.scores.toPyval() };
}

const searchModel = (seeds, options, step = model) =>
  search(step, {
    startTokens: seeds.map((seed) => seed % VOCABULARY),
    initialState: { memory: dk.tensor(seeds) },
    ...options,
  });

/** Beam search in plain JavaScript. With no limit on the width, it is exhaustive. */
function reference(seed, { ends = [0], steps, weight = 0, width = Infinity }) {
  let beams = [{ tokens: [], logProbability: 0, memory: remember(seed, seed % VOCABULARY) }];
  const extend = (beam) => {
    if (ends.includes(beam.tokens.at(-1))) return [beam];
    const logits = logitsAfter(beam.memory);
    const logSum = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));
    return logits.map((logit, token) => {
      const logProbability = beam.logProbability + logit - logSum;
      const tokens = [...beam.tokens, token];
      const score = logProbability / ((5 + tokens.length) / 6) ** weight;
      return { tokens, logProbability, score, memory: remember(beam.memory, token) };
    });
  };
  for (let time = 0; time < steps; time++) {
    beams = beams.flatMap(extend).sort((a, b) => b.score - a.score);
    beams = beams.slice(0, width);
  }
  return {
    sequences: [beams.map((beam) => beam.tokens)],
    scores: [beams.map((beam) => expect.closeTo(beam.score, 11))],
  };
}

/** A model whose logits depend on the last token alone. */
const tableModel =
  (table) =>
  ({ inputs }) => ({ outputs: inputs.toPyval().map((token) => table[token]) });

describe.each([0, 0.7, 2])('with a length penalty of %d', (weight) => {
  test.each([[[0]], [[0, 2]]])('a wide beam is exhaustive, ending at %j', async (ends) => {
    for (let seed = 1; seed <= 5; seed++) {
      const expected = reference(seed, { ends, steps: 4, weight });
      const options = { endToken: ends, maximumIterations: 4, lengthPenaltyWeight: weight };
      const beamWidth = expected.sequences[0].length;
      expect(await searchModel([seed], { ...options, beamWidth })).toEqual(expected);
    }
  });

  test('a narrow beam prunes as plain JavaScript does', async () => {
    for (let seed = 1; seed <= 20; seed++) {
      const options = { beamWidth: 3, maximumIterations: 9, lengthPenaltyWeight: weight };
      const expected = reference(seed, { steps: 9, weight, width: 3 });
      expect(await searchModel([seed], options)).toEqual(expected);
    }
  });

  test('width 1 is greedy', async () => {
    for (let seed = 1; seed <= 20; seed++) {
      const tokens = [];
      let memory = remember(seed, seed % VOCABULARY);
      while (tokens.length < 12 && tokens.at(-1) !== 0) {
        const logits = logitsAfter(memory);
        tokens.push(logits.indexOf(Math.max(...logits)));
        memory = remember(memory, tokens.at(-1));
      }
      const options = { beamWidth: 1, maximumIterations: 12, lengthPenaltyWeight: weight };
      expect((await searchModel([seed], options)).sequences).toEqual([[tokens]]);
    }
  });

  test('a batch gives what its rows give alone', async () => {
    const seeds = [3, 14, 15, 92, 65];
    const options = { beamWidth: 3, maximumIterations: 10, lengthPenaltyWeight: weight };
    const alone = await Promise.all(seeds.map((seed) => searchModel([seed], options)));
    expect(await searchModel(seeds, options, async (input) => model(input))).toEqual({
      sequences: alone.flatMap((row) => row.sequences),
      scores: alone.flatMap((row) => row.scores),
    });
  });
});

test('lengths and state follow the parents when a longer beam takes a finished slot', async () => {
  // [0] leads after one step, and is overtaken once the penalty favours the longer beam.
  const table = [
    [NaN, NaN, NaN, NaN],
    [0.55, 0, 0.45, 0],
    [0, 0, 0, 1],
    [1, 0, 0, 0],
  ];
  const logits = tableModel(table.map((row) => row.map(Math.log)));
  const seen = [];
  const step = ({ inputs, state, parentIds }) => {
    seen.push([state.toPyval(), parentIds && parentIds.toPyval()]);
    return { ...logits({ inputs }), state: state.multiply(10).add(inputs) };
  };
  const options = { beamWidth: 2, lengthPenaltyWeight: 3, initialState: dk.tensor([0]) };
  const found = await search(step, options);
  expect(found.sequences).toEqual([[[2, 3, 0], [0]]]);
  expect(found.scores).toEqual([
    [expect.closeTo(Math.log(0.45) / (8 / 6) ** 3, 12), expect.closeTo(Math.log(0.55), 12)],
  ]);
  expect(seen).toEqual([
    [[0, 0], null],
    [
      [1, 1],
      [0, 0],
    ],
    [
      [12, 10],
      [1, 0],
    ],
  ]);
});

test('ties go to the lower beam and token', async () => {
  const step = () => ({ outputs: dk.zeros([3, 50]) });
  const { sequences } = await search(step, { beamWidth: 3, endToken: 49, maximumIterations: 2 });
  expect(sequences).toEqual([
    [
      [0, 0],
      [0, 1],
      [0, 2],
    ],
  ]);
});

test('banned tokens are never chosen, and spare beams are empty and last', async () => {
  const table = [
    [NaN, Infinity, null],
    [5, BANNED, 5],
    [-3, BANNED, BANNED],
  ];
  expect(await search(tableModel(table), { beamWidth: 4 })).toEqual({
    sequences: [[[0], [2, 0], [], []]],
    scores: [[-Math.LN2, -Math.LN2, -Infinity, -Infinity]],
  });
});

test('float32 logits of a large vocabulary score as in float64', async () => {
  const logits = Float32Array.from({ length: 50_001 }, seededRandom(1)).map((x) => 900 + 20 * x);
  const best = logits.reduce((a, b) => Math.max(a, b));
  const logSum = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - best), 0));
  const step = () => ({ outputs: dk.tensor(logits, { shape: [1, logits.length] }) });
  expect(await search(step, { beamWidth: 1, maximumIterations: 1 })).toEqual({
    sequences: [[[logits.indexOf(best)]]],
    scores: [[expect.closeTo(-logSum, 5)]],
  });
});

test('parentIds keep a cache of the model in step, across a batch', async () => {
  const seeds = [5, 6];
  let cache = seeds.flatMap((seed) => [seed, seed, seed]);
  const step = ({ inputs, parentIds }) => {
    if (parentIds) cache = parentIds.toPyval().map((row) => cache[row]);
    const { outputs, state } = model({ inputs, state: { memory: dk.tensor(cache) } });
    cache = state.memory.toPyval();
    return { outputs };
  };
  const options = { beamWidth: 3, maximumIterations: 8 };
  expect(await searchModel(seeds, options, step)).toEqual(await searchModel(seeds, options));
});

test('state of any kind is repeated, and scalars and other leaves pass', async () => {
  const initialState = { words: [dk.ragged([['a'], []])], scale: dk.tensor(2), name: 'x' };
  let seen;
  const step = (input) => ({ outputs: (seen = input).inputs });
  const embedding = [
    [1, 2],
    [3, 4],
  ];
  const options = { startTokens: [1, 0], beamWidth: 2, maximumIterations: 1 };
  await search(step, { ...options, embedding, initialState });
  expect(seen.inputs.toPyval()).toEqual([
    [3, 4],
    [3, 4],
    [1, 2],
    [1, 2],
  ]);
  expect(seen.state.words[0].toPyval()).toEqual([['a'], ['a'], [], []]);
  expect(seen.state.scale).toBe(initialState.scale);
  expect(seen.state.name).toBe('x');
});

test('no rows or no steps never call the model', async () => {
  expect(await search(model, { startTokens: [], beamWidth: 2 })).toEqual({
    sequences: [],
    scores: [],
  });
  expect(await search(model, { beamWidth: 2, maximumIterations: 0 })).toEqual({
    sequences: [[[], []]],
    scores: [[0, -Infinity]],
  });
});

test('a model that never stops ends after 10,000 steps', async () => {
  const outputs = dk.tensor([[BANNED, 0]]);
  const { sequences } = await search(() => ({ outputs }), { beamWidth: 1 });
  expect(sequences[0][0]).toHaveLength(10_000);
});
