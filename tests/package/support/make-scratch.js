import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Makes a folder outside the checkout, from where none of the checkout's packages resolve. */
export default function makeScratch() {
  const folder = mkdtempSync(join(tmpdir(), 'deckle-package-'));
  process.env.DECKLE_SCRATCH = folder;
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
}
