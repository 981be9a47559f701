// Installs tools into the cache, once for every checkout on the machine.

import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError, findProgram, run, say } from './commands.mjs';
import { cacheFolder } from './paths.mjs';

/**
 * A folder counts as installed only once it holds a marker, which is written last.
 * @param {string} name
 * @param {(folder: string) => Promise<void>} install
 * @returns {Promise<string>} the folder
 */
export async function cached(name, install) {
  const folder = join(cacheFolder, name);
  const marker = join(folder, '.complete');
  if (existsSync(marker)) return folder;

  mkdirSync(cacheFolder, { recursive: true });
  say(`installing ${name} into ${cacheFolder} (once per machine)`);
  const { default: lockfile } = await import('proper-lockfile');
  const release = await lockfile.lock(folder, {
    realpath: false,
    stale: 60_000,
    retries: { retries: 1800, factor: 1, minTimeout: 1000 },
  });
  try {
    if (!existsSync(marker)) {
      rmSync(folder, { recursive: true, force: true });
      await install(folder);
      writeFileSync(marker, '');
    }
  } finally {
    await release();
  }
  return folder;
}

export function findConda() {
  return ['micromamba', 'mamba', 'conda'].map(findProgram).find(Boolean);
}

/**
 * @param {string} name
 * @param {string[]} packages from conda-forge
 * @returns {Promise<string>} the prefix
 */
export function condaPrefix(name, packages) {
  return cached(name, async (prefix) => {
    const conda = findConda();
    if (!conda) {
      throw new SetupError(`install ${packages.join(' and ')}, or micromamba to fetch them with`);
    }
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await run(conda, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, ...packages]);
  });
}
