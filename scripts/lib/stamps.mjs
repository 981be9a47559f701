// Skips a step of the build when its inputs are those of its last success.

import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { inRoot } from './paths.mjs';

/**
 * @param {string} path a file or folder, relative to the root
 * @returns {string[]} the files at or under it, in a fixed order
 */
export function filesUnder(path) {
  const stats = statSync(inRoot(path), { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) return [path];
  return readdirSync(inRoot(path))
    .filter((name) => name !== 'node_modules')
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** @param {string[]} paths */
function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesUnder)) {
    hash.update(`\0${file}\0`).update(readFileSync(inRoot(file)));
  }
  return hash.digest('hex');
}

/**
 * @param {{ name: string, inputs: string[], outputs: string[] }} step paths relative to the root
 * @param {() => Promise<void>} make
 */
export async function whenStale({ name, inputs, outputs }, make) {
  const stamp = inRoot('build', 'stamps', name);
  const current = fingerprint(inputs);
  const isComplete = [stamp, ...outputs.map((path) => inRoot(path))].every(existsSync);
  if (isComplete && readFileSync(stamp, 'utf8') === current) return;

  rmSync(stamp, { force: true });
  await make();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, current);
}
