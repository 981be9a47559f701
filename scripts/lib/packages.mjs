// Installs npm packages when they differ from the lock file. This runs before any are installed.

import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { run, say } from './commands.mjs';
import { root } from './paths.mjs';

/** @param {string} path */
export function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** @param {string} folder */
function matchesLock(folder) {
  const record = join(folder, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson(join(folder, 'package-lock.json')).packages).every(
    ([path, wanted]) => !path || wanted.optional || installed[path]?.version === wanted.version,
  );
}

/** @param {string} [folder] holds a package.json and its lock file */
export async function ensurePackages(folder = root) {
  if (matchesLock(folder)) return;
  say(`installing the npm packages of ${relative(root, join(folder, 'package.json'))}`);
  // No package needs its install script, and our own `prepare` would start a second build.
  await run('npm', ['ci', '--ignore-scripts', '--include=dev', '--loglevel=error'], {
    cwd: folder,
  });
}
