// Reads the code samples of the manual, and the results that they show. A top-level expression
// statement shows its result in a comment:
//
//   x.shape; // [2, null]
//   x.toPyval();
//   // => [[1, 2], [3]]
//   x.item();
//   // throws SHAPE_MISMATCH: item: the start of the message … and its end

import ts from 'typescript';

const RESULT = /^(?: *\/\/|\n\/\/ (?:=>|(?=throws ))) *(.*)/;
const FAILURE = /^throws ([A-Z_]+)(?:: (.+))?$/;

const lineAt = (text, index) => text.slice(0, index).split('\n').length;

/** The `js` blocks of a Markdown page, each as `{line, code}`. */
export function blocksOf(markdown) {
  return Array.from(markdown.matchAll(/^( *)```(?:js|javascript)\n(.*?)^\1```/gms), (match) => ({
    line: lineAt(markdown, match.index),
    code: match[2].replaceAll(new RegExp(`^${match[1]}`, 'gm'), ''),
  }));
}

/** The `@example`s of a source file's doc comments, each as `{line, code}`. */
export function examplesOf(source) {
  return Array.from(source.matchAll(/@example\b(.*?)(?=\*\/|^ *\* @)/gms), (match) => ({
    line: lineAt(source, match.index),
    code: match[1].replaceAll(/^ *\* ?(```.*)?/gm, '').trim(),
  }));
}

function readResult(comment) {
  const [, code, message] = comment.match(FAILURE) ?? [];
  if (code) return { failure: { code, message } };
  try {
    return { value: new Function(`return (${comment}\n)`)() };
  } catch (cause) {
    throw new Error(`a comment after an expression must show its result: ${comment}`, { cause });
  }
}

/**
 * A sample's statements, each as `{node, shows}`. Where a result is shown, `shows` is `{value}` or
 * `{failure: {code, message}}`.
 */
export function statementsOf(code) {
  const { statements } = ts.createSourceFile('sample.mjs', code, ts.ScriptTarget.Latest, true);
  return statements.map((node) => {
    const comment = ts.isExpressionStatement(node) && code.slice(node.end).match(RESULT)?.[1];
    return { node, shows: comment ? readResult(comment) : undefined };
  });
}
