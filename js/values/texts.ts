// A column of strings, decoded many at a time.

import { decodeByHost, decodeText } from './bytes.js';

/** Strings are cut from runs of this size. A string keeps its run alive, so runs are small. */
const RUN_BYTES = 16_384;

/** Repeats are looked for in columns this long, with a table of this many slots. */
const SLOTS = 4096;
const LONGEST_REPEAT = 32;

type Texts = (string | null)[];

function unitsIn(bytes: Uint8Array, start: number, end: number): number {
  let units = 0;
  for (let at = start; at < end; at++) {
    if ((bytes[at] & 0xc0) !== 0x80) units += bytes[at] >= 0xf0 ? 2 : 1;
  }
  return units;
}

function slotOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + bytes[at]) | 0;
  return hash & (SLOTS - 1);
}

function isSameText(bytes: Uint8Array, splits: Int32Array, a: number, b: number): boolean {
  const start = splits[a];
  const other = splits[b];
  const size = splits[a + 1] - start;
  if (size !== splits[b + 1] - other) return false;
  for (let i = 0; i < size; i++) if (bytes[start + i] !== bytes[other + i]) return false;
  return true;
}

/**
 * Lets equal strings share one copy, as categories do. Stops once most strings prove to be new,
 * and gives how many are done.
 */
function decodeRepeats(
  texts: Texts,
  bytes: Uint8Array,
  splits: Int32Array,
  valid: Uint8Array | null,
): number {
  const latest = new Int32Array(SLOTS).fill(-1);
  let misses = 0;
  let i = 0;
  for (; i < texts.length && misses < 256 + i / 8; i++) {
    if (valid !== null && valid[i] === 0) {
      texts[i] = null;
      continue;
    }
    if (splits[i + 1] - splits[i] > LONGEST_REPEAT) break;
    const slot = slotOf(bytes, splits[i], splits[i + 1]);
    if (latest[slot] >= 0 && isSameText(bytes, splits, i, latest[slot])) {
      texts[i] = texts[latest[slot]];
    } else {
      texts[i] = decodeText(bytes, splits[i], splits[i + 1]);
      latest[slot] = i;
      misses++;
    }
  }
  return i;
}

export function decodeTexts(
  bytes: Uint8Array,
  splits: Int32Array,
  valid: Uint8Array | null,
): Texts {
  const count = splits.length - 1;
  const texts: Texts = new Array<string | null>(count);
  for (let i = count < SLOTS ? 0 : decodeRepeats(texts, bytes, splits, valid); i < count;) {
    const start = splits[i];
    let last = i + 1;
    while (last < count && splits[last + 1] - start <= RUN_BYTES) last++;
    const run = decodeByHost(bytes.subarray(start, splits[last]));
    const isAscii = run?.length === splits[last] - start;
    for (let from = 0; i < last; i++) {
      const size = splits[i + 1] - splits[i];
      const to = from + (isAscii ? size : unitsIn(bytes, splits[i], splits[i + 1]));
      if (valid !== null && valid[i] === 0) texts[i] = null;
      else if (run === undefined) texts[i] = decodeText(bytes, splits[i], splits[i + 1]);
      else texts[i] = run.substring(from, to);
      from = to;
    }
  }
  return texts;
}
