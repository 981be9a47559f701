// One step of decoding. Each JS loop is handed the draw that deckle has to make.

import { deckle, dk, jsLoop } from '../harness/contenders.mjs';
import { randomSource } from '../harness/data.mjs';
import { denseInput } from '../harness/inputs.mjs';

const VOCABULARY = 50_000;
const TEMPERATURE = 0.8;
const seed = [7, 42];

/** From a uniform draw to a logit. The nucleus at 0.9 is a few tokens, or most of them. */
const DISTRIBUTIONS = {
  peaked: (uniform) => -1.5 * Math.log(1 - uniform),
  flat: (uniform) => uniform,
};

function greedyLoop(logits) {
  let best = 0;
  for (let i = 1; i < logits.length; i++) if (logits[i] > logits[best]) best = i;
  return [best];
}

function samplingLoop(logits, { temperature, topK = logits.length, topP = 1 }, draw) {
  const order = new Int32Array(logits.length).map((_, i) => i);
  const best = order.sort((a, b) => logits[b] - logits[a]).subarray(0, topK);
  const weights = new Float64Array(logits.length);
  let total = 0;
  for (const id of best)
    total += weights[id] = Math.exp((logits[id] - logits[best[0]]) / temperature);

  let [kept, mass] = [0, 0];
  while (kept < best.length && mass < topP * total) mass += weights[best[kept++]];
  for (let i = kept; i < best.length; i++) weights[best[i]] = 0;

  let id = 0;
  for (let sum = weights[0]; sum <= draw * mass;) sum += weights[++id];
  return [id];
}

/** Greedy without `options`. */
function stepRow(name, distribution, options) {
  return {
    name: `${name} step of 50,000 ${distribution} logits`,
    tolerance: 0,
    prepare(own) {
      const random = randomSource();
      const logits = Float32Array.from({ length: VOCABULARY }, () =>
        DISTRIBUTIONS[distribution](random()),
      );
      const outputs = denseInput(own, logits, [1, VOCABULARY]).dk();
      const [draw] = own(dk.randomUniform([1], { dtype: 'float64', seed })).toPyval();
      const helper = options
        ? new dk.SampleEmbeddingHelper(null, [1], 0, { ...options, seed })
        : new dk.GreedyEmbeddingHelper(null, [1], 0);
      return [
        deckle(() => helper.sample({ time: 0, outputs, state: null })),
        options ? jsLoop(samplingLoop, logits, options, draw) : jsLoop(greedyLoop, logits),
      ];
    },
  };
}

export const rows = Object.keys(DISTRIBUTIONS).flatMap((distribution) => [
  stepRow('greedy', distribution),
  stepRow('top-k 40', distribution, { temperature: TEMPERATURE, topK: 40 }),
  stepRow('top-p 0.9', distribution, { temperature: TEMPERATURE, topP: 0.9 }),
]);
