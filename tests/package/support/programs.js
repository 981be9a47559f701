// Runs programs as a user's shell would.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { inRoot } from '../../../scripts/lib/paths.mjs';

// `npm run` and Jest describe the checkout in these.
const OF_THE_CHECKOUT = /^(npm_(package|lifecycle|config_(local_prefix|loglevel))|JEST_|NODE_ENV$)/;
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !OF_THE_CHECKOUT.test(name)),
);

/** Gives `{ stdout, stderr }`, or throws with both if the program fails. */
export async function run(cwd, program, ...args) {
  try {
    return await promisify(execFile)(program, args, { cwd, env, maxBuffer: Infinity });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Runs a Node program that prints JSON, and gives the value. */
export async function printedBy(cwd, ...args) {
  const { stdout } = await run(cwd, process.execPath, '--unhandled-rejections=strict', ...args);
  return JSON.parse(stdout);
}

export const rootTool = (name) => inRoot('node_modules/.bin', name);
export const packageTool = (name) => inRoot('tests/package/node_modules/.bin', name);
