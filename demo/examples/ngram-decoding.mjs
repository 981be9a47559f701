// Continues three prompts with a trigram model: greedily, by sampling and by beam search.
// Text: the opening of Herman Melville's Moby-Dick, in the public domain (see ../ngram/README.md).

import { readFileSync } from 'node:fs';
import * as dk from 'deckle';
import { TrigramModel } from '../ngram/model.mjs';

const text = readFileSync(new URL('../ngram/moby-dick.txt', import.meta.url), 'utf8');
const model = new TrigramModel(text);
const { step, endToken } = model;

const prompts = ['call me', 'the landlord', 'i thought'];
const { startTokens, initialState } = model.start(prompts);
const options = { initialState, maximumIterations: 30 };

/** @param {dk.GreedyEmbeddingHelper | dk.SampleEmbeddingHelper} helper */
async function decode(helper) {
  const { sampleIds, sequenceLengths } = await dk.dynamicDecode(step, helper, options);
  return dk.RaggedTensor.fromTensor(sampleIds, { lengths: sequenceLengths }).toPyval();
}

// The model reads ids, so there is no embedding.
const greedy = await decode(new dk.GreedyEmbeddingHelper(null, startTokens, endToken));
const sampling = { temperature: 0.9, topK: 40, topP: 0.9, seed: 7 };
const sampled = await decode(new dk.SampleEmbeddingHelper(null, startTokens, endToken, sampling));
const beams = await dk.beamSearch(step, { ...options, startTokens, endToken, beamWidth: 4 });
const [sequences, scores] = [beams.sequences.toPyval(), beams.scores.toPyval()];

const results = prompts.map((prompt, row) => ({
  prompt,
  greedy: model.write(prompt, greedy[row]),
  sampled: model.write(prompt, sampled[row]),
  beams: sequences[row].map((/** @type {number[]} */ ids, /** @type {number} */ beam) => ({
    text: model.write(prompt, ids),
    logProbability: scores[row][beam],
  })),
}));

console.log(JSON.stringify(results, null, 2));
