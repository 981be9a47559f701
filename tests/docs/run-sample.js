// Runs one sample of the manual by itself, with `dk` in scope, and checks what it shows.

import { expect } from '@jest/globals';
import * as dk from 'deckle';
import ts from 'typescript';
import { statementsOf } from '../support/samples.js';

const AsyncFunction = (async () => {}).constructor;

/** A function body cannot hold an import declaration. */
function asDeclarations({ importClause, moduleSpecifier }) {
  const loaded = `await $load(${moduleSpecifier.getText()})`;
  const { name, namedBindings } = importClause ?? {};
  const patterns = name ? [`{ default: ${name.text} }`] : [];
  if (namedBindings && ts.isNamespaceImport(namedBindings)) patterns.push(namedBindings.name.text);
  else if (namedBindings) patterns.push(namedBindings.getText().replaceAll(' as ', ': '));
  return patterns.map((pattern) => `const ${pattern} = ${loaded};`).join('\n') || `${loaded};`;
}

function rewrite({ node, shows }, index) {
  if (ts.isImportDeclaration(node)) return asDeclarations(node);
  if (!shows) return node.getText();
  // The array keeps a promise from being awaited where the sample does not await it.
  return `await $check(${index}, async () => [${node.expression.getText()}]);`;
}

function patternOf(message = '…') {
  const parts = message.split('…').map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 's');
}

async function check({ node, shows }, evaluate) {
  const actual = await evaluate().then(
    ([value]) => ({ value }),
    (error) => ({ failure: { name: error.name, code: error.code, message: error.message } }),
  );
  const { value, failure } = shows;
  const message = expect.stringMatching(patternOf(failure?.message));
  const expected = failure ? { failure: { name: 'DeckleError', ...failure, message } } : { value };
  const statement = node.getText();
  expect({ statement, ...actual }).toStrictEqual({ statement, ...expected });
}

/** Gives a function that runs the sample. It throws at once if the sample does not parse. */
export function compileSample(code) {
  const statements = statementsOf(code);
  const body = `'use strict'; {\n${statements.map(rewrite).join('\n')}\n}`;
  // `import.meta` is a syntax error outside a module.
  const run = new AsyncFunction('dk', '$load', '$check', body.replaceAll('import.meta', '({})'));
  return () =>
    run(
      dk,
      (name) => import(name),
      (index, evaluate) => check(statements[index], evaluate),
    );
}
