// Workers have no import maps, so the name 'deckle' has to give way to an address.

import { parser } from '@lezer/javascript';
import type { Program } from './messages.js';

const IMPORTERS = ['ImportDeclaration', 'ExportDeclaration', 'DynamicImport'];

/** Parsing leaves the same word alone in other strings and in comments. */
export function splitAtImports(source: string): Program {
  const pieces: Program = [];
  let start = 0;
  parser.parse(source).iterate({
    enter({ name, from, to, node }) {
      if (name !== 'String' || source.slice(from + 1, to - 1) !== 'deckle') return;
      if (!IMPORTERS.includes(node.parent?.name ?? '')) return;
      pieces.push(source.slice(start, from + 1));
      start = to - 1;
    },
  });
  return [...pieces, source.slice(start)];
}
