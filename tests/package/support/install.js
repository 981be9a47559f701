// Installs the package into an empty folder, once for each source.

import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inRoot, root } from '../../../scripts/lib/paths.mjs';
import { run } from './programs.js';

const scratch = process.env.DECKLE_SCRATCH;

async function pack() {
  const folder = mkdtempSync(join(scratch, 'packed-'));
  await run(root, 'npm', 'pack', '--loglevel=error', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

/** Commits the working tree to a new repository, so that uncommitted work is tested too. */
async function gitUrl() {
  const folder = mkdtempSync(join(scratch, 'repository-'));
  const { stdout } = await run(root, 'git', 'ls-files', '-z', '-co', '--exclude-standard');
  for (const file of stdout.split('\0')) {
    if (file && existsSync(inRoot(file))) cpSync(inRoot(file), join(folder, file));
  }
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  await run(folder, 'git', 'init');
  await run(folder, 'git', 'add', '--all');
  await run(folder, 'git', ...settings.flatMap((one) => ['-c', one]), 'commit', '-m', 'Snapshot');
  return `git+${pathToFileURL(folder)}`;
}

/** The folder of a project that depends on the package and on nothing else. */
async function installation() {
  const folder = join(scratch, globalThis.INSTALL_SOURCE);
  if (!existsSync(folder)) {
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{ "private": true }');
    const source = globalThis.INSTALL_SOURCE === 'git' ? await gitUrl() : await pack();
    await run(folder, 'npm', 'install', '--no-audit', '--prefer-offline', source);
  }
  if (!existsSync(join(folder, 'package-lock.json'))) throw new Error('the install failed earlier');
  return folder;
}

/** A new project that holds the installed package and `files`, a map from path to text. */
export async function projectWith(files = {}) {
  const folder = mkdtempSync(join(scratch, 'project-'));
  cpSync(await installation(), folder, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(join(folder, path, '..'), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
