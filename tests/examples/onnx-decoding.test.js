import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const BEAM_WIDTH = 4;
const END = '$';

const countries = JSON.parse(readFileSync('node_modules/vega-datasets/data/gapminder.json', 'utf8'))
  .filter(({ year }) => year === 2005)
  .map(({ country, pop }) => ({ spelling: country + END, pop }));

const startingWith = (text) => countries.filter(({ spelling }) => spelling.startsWith(text));
const peopleIn = (text) => startingWith(text).reduce((total, { pop }) => total + pop, 0);

/** A beam search over strings, which needs no state. */
function complete(prompt) {
  let beams = [prompt];
  while (!beams.every((text) => text.endsWith(END))) {
    const longer = beams.flatMap((text) =>
      startingWith(text).map(({ spelling }) => spelling.slice(0, text.length + 1)),
    );
    beams = [...new Set(longer)].sort((a, b) => peopleIn(b) - peopleIn(a)).slice(0, BEAM_WIDTH);
  }
  return beams.map((text) => ({
    name: text.slice(0, -1),
    probability: expect.closeTo(peopleIn(text) / peopleIn(prompt), 5),
  }));
}

test('the ONNX model completes prompts of different lengths as a plain beam search does', () => {
  const results = JSON.parse(execFileSync(process.execPath, ['demo/examples/onnx-decoding.mjs']));
  const prompts = ['I', 'Ind', 'South ', 'Ne', 'Austr'];
  expect(results).toEqual(prompts.map((prompt) => ({ prompt, completions: complete(prompt) })));
  expect(results[1].completions.map(({ name }) => name)).toEqual(['India', 'Indonesia']);
}, 60_000);
