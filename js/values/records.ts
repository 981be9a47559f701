// Fields of values into plain objects, with no generated code.

import { setOwn } from './conversion.js';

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
  const mayAssign = !keys.some((key) => key in Object.prototype);
  for (let i = 0; i < count; i++) {
    if (valid !== null && valid[i] === 0) {
      records[i] = null;
      continue;
    }
    const record: Record<string, unknown> = {};
    if (mayAssign) for (let k = 0; k < keys.length; k++) record[keys[k]] = fields[k][i];
    else for (let k = 0; k < keys.length; k++) setOwn(record, keys[k], fields[k][i]);
    records[i] = record;
  }
  return records;
}
