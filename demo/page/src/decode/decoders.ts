import * as dk from 'deckle';
import type { Run, Settings } from './types.js';

export function greedy(run: Run) {
  return decode(run, new dk.GreedyEmbeddingHelper(null, run.startTokens, run.endToken));
}

export function sampled(run: Run, { temperature, topP, seed }: Settings) {
  const options = { temperature, topP, seed };
  return decode(run, new dk.SampleEmbeddingHelper(null, run.startTokens, run.endToken, options));
}

export async function beam({ step, ...run }: Run, { beamWidth, lengthPenaltyWeight }: Settings) {
  const found = await dk.beamSearch(step, { ...run, beamWidth, lengthPenaltyWeight });
  return { sequences: found.sequences.mergeDims(0, 1), scores: found.scores.reshape([-1]) };
}

async function decode(run: Run, helper: dk.GreedyEmbeddingHelper | dk.SampleEmbeddingHelper) {
  const { step, initialState, maximumIterations, signal } = run;
  const options = { initialState, maximumIterations, signal, keepOutputs: true as const };
  const { outputs, sampleIds, sequenceLengths } = await dk.dynamicDecode(step, helper, options);
  const trim = (x: dk.Tensor) => dk.RaggedTensor.fromTensor(x, { lengths: sequenceLengths });
  const logProbabilities = outputs.gather(sampleIds, { batchDims: 2 });
  return { sequences: trim(sampleIds), scores: trim(logProbabilities).reduceSum({ axis: 1 }) };
}
