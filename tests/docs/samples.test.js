// Runs every code sample of the README, the docs and the doc comments. ../support/samples.js says
// how a sample shows a result.

import { readFileSync, readdirSync } from 'node:fs';
import * as dk from 'deckle';
import { inRoot } from '../../scripts/lib/paths.mjs';
import { blocksOf, examplesOf } from '../support/samples.js';
import { compileSample } from './run-sample.js';

/** The first line of a sample that cannot run here. */
const NOT_RUN = /^\/\/ Needs a (browser|model)\b/;

function filesIn(folder, ending) {
  const names = readdirSync(inRoot(folder), { recursive: true });
  return names.filter((name) => name.endsWith(ending)).map((name) => `${folder}/${name}`);
}

function samplesIn(paths, find) {
  return paths.flatMap((path) =>
    find(readFileSync(inRoot(path), 'utf8')).map(({ line, code }) => [`${path}:${line}`, code]),
  );
}

const blocks = samplesIn(['README.md', ...filesIn('docs', '.md')], blocksOf);
const examples = samplesIn(filesIn('js', '.ts'), examplesOf);
const runnable = blocks.filter(([, code]) => !NOT_RUN.test(code));
const marked = blocks.filter(([, code]) => NOT_RUN.test(code));

// `test.each` fails on an empty table, so samples that are no longer found do not pass unseen.
test.each(runnable)('%s gives what it shows', (_place, code) => compileSample(code)());

test.each(examples)('the example at %s gives what it shows', (_place, code) =>
  compileSample(code)(),
);

test.each(marked)('%s parses, and uses only names that exist', (_place, code) => {
  compileSample(code);
  const names = Array.from(code.matchAll(/\bdk\.(\w+)/g), ([, name]) => name);
  expect(names.filter((name) => !(name in dk))).toEqual([]);
});

describe('a sample fails', () => {
  test.each([
    ['a wrong value', 'dk.range(0, 2).toPyval(); // [0, 2]'],
    ['a wrong value on the next line', 'dk.range(0, 2).toPyval();\n// => [0, 2]'],
    ['an error that does not come', 'dk.zeros([1]).shape; // throws LIMIT_EXCEEDED'],
    ['a wrong code', 'dk.zeros([2 ** 20, 2 ** 20]);\n// throws DISPOSED'],
    ['a wrong message', 'dk.zeros([2 ** 20, 2 ** 20]);\n// throws LIMIT_EXCEEDED: ones: …'],
    ['a value where an error comes', 'dk.zeros([2 ** 20, 2 ** 20]); // undefined'],
  ])('if it shows %s', (_what, code) => expect(compileSample(code)()).rejects.toThrow(/statement/));

  test('if it does not parse', () => {
    expect(() => compileSample('dk.zeros([1);')).toThrow(SyntaxError);
  });

  test('if prose stands where a result belongs', () => {
    expect(() => compileSample('dk.zeros([1]); // one zero')).toThrow(/must show its result/);
  });
});
