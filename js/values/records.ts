// Fields of values into plain objects, with no generated code.

import { setOwn } from './conversion.js';

export function recordsOf(
  count: number,
  names: readonly string[],
  fields: readonly ArrayLike<unknown>[],
  valid: Uint8Array | null,
): unknown[] {
  const records = new Array<unknown>(count);
  for (let i = 0; i < count; i++) {
    if (valid !== null && valid[i] === 0) {
      records[i] = null;
      continue;
    }
    const record = {};
    for (let field = 0; field < names.length; field++) setOwn(record, names[field], fields[field][i]);
    records[i] = record;
  }
  return records;
}
