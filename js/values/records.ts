// Fields of values into plain objects, with no generated code.

import { settersFor } from './setters.js';

export function recordsOf(
  count: number,
  names: readonly string[],
  fields: readonly ArrayLike<unknown>[],
  valid: Uint8Array | null,
): unknown[] {
  const records = new Array<unknown>(count);
  // Assigning many keys turns an object into a slow dictionary, unless the engine has met that
  // sequence of keys before. This blank introduces it, and stays until the last record replaces it.
  if (count > 1) records[count - 1] = Object.fromEntries(names.map((name) => [name, null]));
  // The engine's own copies of the keys, which it compares by address.
  const keys = names.map((name) => Object.keys({ [name]: null })[0]);
  const setters = settersFor(keys, count);
  for (let i = 0; i < count; i++) {
    if (valid !== null && valid[i] === 0) {
      records[i] = null;
      continue;
    }
    const record: Record<string, unknown> = {};
    for (let k = 0; k < keys.length; k++) setters[k](record, keys[k], fields[k][i]);
    records[i] = record;
  }
  return records;
}
