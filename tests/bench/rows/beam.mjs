// Beam search over logits that are ready, so that only the search is timed. It takes two steps to
// time one: the first has a single beam to extend, and the second has them all.

import { DECKLE, DECKLE_UNDISPOSED, dk, jsLoop } from '../harness/contenders.mjs';
import { randomValues } from '../harness/data.mjs';

const VOCABULARY = 50_000;
const WIDTH = 4;
const STEPS = 2;

function sortingSearch(logits, vocabulary, width, steps) {
  let beams = [{ tokens: [], score: 0 }];
  for (let time = 0; time < steps; time++) {
    const scores = new Float64Array(beams.length * vocabulary);
    beams.forEach((beam, row) => {
      const [start, end] = [row * vocabulary, (row + 1) * vocabulary];
      let largest = -Infinity;
      for (let i = start; i < end; i++) if (logits[i] > largest) largest = logits[i];
      let sum = 0;
      for (let i = start; i < end; i++) sum += Math.exp(logits[i] - largest);
      const base = beam.score - largest - Math.log(sum);
      for (let i = start; i < end; i++) scores[i] = base + logits[i];
    });
    const order = Array.from(scores.keys()).sort((a, b) => scores[b] - scores[a]);
    beams = order.slice(0, width).map((i) => ({
      tokens: [...beams[Math.floor(i / vocabulary)].tokens, i % vocabulary],
      score: scores[i],
    }));
  }
  return beams.map((beam) => beam.score);
}

export const rows = [
  {
    name: `the first step and a full one, width ${WIDTH}, vocabulary 50,000, beside a sort`,
    tolerance: 1e-5,
    prepare(own) {
      const logits = randomValues(Float32Array, WIDTH * VOCABULARY, { limit: 20 });
      const outputs = own(dk.tensor(logits, { shape: [WIDTH, VOCABULARY] }));
      const options = {
        startTokens: [0],
        endToken: [],
        beamWidth: WIDTH,
        maximumIterations: STEPS,
      };
      const search = () => dk.beamSearch(() => ({ outputs }), options);
      const read = async () => (await search()).scores.data();
      const searchAndDispose = async () => {
        for (const tensor of Object.values(await search())) tensor.dispose();
      };
      return [
        { name: DECKLE, run: searchAndDispose, read },
        { name: DECKLE_UNDISPOSED, run: search, read },
        jsLoop(sortingSearch, logits, VOCABULARY, WIDTH, STEPS),
      ];
    },
  },
];
