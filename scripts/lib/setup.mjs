// Takes a checkout in any state to a current dist/.

import { bundle } from './bundle.mjs';
import { emitDeclarations } from './declarations.mjs';
import { buildEngine } from './engine.mjs';
import { ensurePackages } from './packages.mjs';

/** @param {{ install?: boolean, types?: boolean, sanitize?: boolean }} [options] */
export async function setUp({ install = true, types = false, sanitize = false } = {}) {
  if (install) await ensurePackages();
  await bundle(await buildEngine(sanitize ? 'sanitize' : 'release'));
  if (types) await emitDeclarations();
}
