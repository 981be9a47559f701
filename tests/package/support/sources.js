// The programs that the tests run: the README's first example, and the fixtures.

import { readFileSync } from 'node:fs';
import { inRoot } from '../../../scripts/lib/paths.mjs';
import { blocksOf, statementsOf } from '../../support/samples.js';

const IMPORT = "import * as dk from 'deckle';";

function readExample() {
  const [{ code }] = blocksOf(readFileSync(inRoot('README.md'), 'utf8'));
  const statements = statementsOf(code);
  const shown = statements.filter(({ shows }) => shows).map(({ shows }) => shows.value);
  const lines = statements.map(({ node, shows }) =>
    shows ? `results.push(${node.expression.getText()});` : node.getText(),
  );
  if (lines[0] !== IMPORT || shown.length === 0) {
    throw new Error(`the README's first example must start with ${IMPORT} and show a result`);
  }
  return { shown, body: lines.slice(1).join('\n') };
}

const { shown, body } = readExample();

/** The values that the example's comments show. */
export { shown };

const OPENINGS = {
  import: `${IMPORT}\nconst results = [];`,
  require: "const dk = require('deckle');\nconst results = [];",
  typescript: `${IMPORT}\nconst results: unknown[] = [];`,
};

/** The example as a program, whose `ending` can use `results`: the values that it really gave. */
export function example(style, ending = 'console.log(JSON.stringify(results));') {
  return [OPENINGS[style], body, ending].join('\n');
}

export function fixture(path) {
  return readFileSync(inRoot('tests/package/fixtures', path), 'utf8');
}
