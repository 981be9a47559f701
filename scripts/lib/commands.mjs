// Runs other programs. Set-up speaks on stderr alone, so stdout is left to the user's program.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { root } from './paths.mjs';

/** @typedef {import('node:child_process').SpawnOptions} SpawnOptions */

/** A failure that its message explains, so that no stack is printed. */
export class SetupError extends Error {}

/** @param {string} message */
export function say(message) {
  console.error(`deckle: ${message}`);
}

/**
 * @param {string} name
 * @returns {string | undefined} the program's path, if it is on the PATH
 */
export function findProgram(name) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/**
 * Runs a program on this process's own streams.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 * @returns {Promise<number>} its exit code
 */
export async function exitCodeOf(program, args, options = {}) {
  const child = spawn(program, args, { cwd: root, stdio: 'inherit', ...options });
  const [code] = await once(child, 'close').catch((error) => {
    throw new SetupError(`cannot run ${program}: ${error.message}`);
  });
  return code ?? 1;
}

/**
 * Runs a step of set-up, which must succeed.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 */
export async function run(program, args, options = {}) {
  const code = await exitCodeOf(program, args, { stdio: ['ignore', 2, 2], ...options });
  if (code !== 0) throw new SetupError(`${basename(program)} failed with exit code ${code}`);
}

/**
 * Runs a script's body, and exits with the code that it returns.
 * @param {() => Promise<number | void>} body
 */
export async function main(body) {
  try {
    process.exitCode = (await body()) ?? 0;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}
