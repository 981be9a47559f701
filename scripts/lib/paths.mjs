// Where things live: the checkout, and the cache that every checkout on a machine uses.

import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url)).replace(/[\\/]$/, '');

export const cacheFolder = resolve(
  process.env.DECKLE_CACHE ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'deckle'),
);

/** @param {...string} parts */
export function inRoot(...parts) {
  return join(root, ...parts);
}
