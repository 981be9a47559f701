// The programs that the tests run: the README's first example, and the fixtures.

import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { inRoot } from '../../../scripts/lib/paths.mjs';

const IMPORT = "import * as dk from 'deckle';";

function readExample() {
  const [, code] = readFileSync(inRoot('README.md'), 'utf8').match(/^```js\n(.*?)^```/ms);
  const shown = [];
  const { statements } = ts.createSourceFile('example.js', code, ts.ScriptTarget.Latest, true);
  const lines = statements.map((statement) => {
    const comment = code.slice(statement.end).match(/^ *\/\/(.*)/)?.[1];
    if (!comment || !ts.isExpressionStatement(statement)) return statement.getText();
    shown.push(new Function(`return ${comment}`)());
    return `results.push(${statement.expression.getText()});`;
  });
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
