// Chooses the files for the linters and formatters.

import { relative, resolve } from 'node:path';
import { root } from './paths.mjs';
import { filesUnder } from './stamps.mjs';

const CPP_FOLDERS = ['cpp', 'bindings', 'tests'];

/**
 * @param {string[]} typed files and folders as the user typed them; none means everything
 * @returns {{ paths: string[], cppFiles: string[] }} relative to the root
 */
export function chooseSources(typed) {
  const here = process.env.INIT_CWD ?? process.cwd();
  const paths = typed.map((path) => relative(root, resolve(here, path)) || '.');
  const isEverything = paths.length === 0 || paths.includes('.');
  const files = (isEverything ? CPP_FOLDERS : paths).flatMap(filesUnder);
  return {
    paths: isEverything ? ['.'] : paths,
    cppFiles: files.filter((file) => /\.(cpp|h)$/.test(file)),
  };
}
