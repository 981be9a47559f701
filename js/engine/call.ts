// One crossing of the boundary.

import type { Entry } from '#engine';
import { Failure } from '../core/errors.js';
import type { Result } from '../tensors/types.js';
import { readReply } from './decode.js';
import { sendMessage } from './encode.js';
import { type Argument, CallTables } from './message.js';
import { engine } from './module.js';
import { spillAll, unloadIfBorrowed } from './residency.js';

let calls = 0;

function run(entry: Entry, values: readonly Argument[]): unknown {
  const tables = new CallTables(++calls);
  try {
    const message = sendMessage(values, tables);
    let result = readReply(entry(message), tables);
    if (result instanceof Failure && result.code === 'OUT_OF_MEMORY' && spillAll(tables.id)) {
      result = readReply(entry(message), tables);
    }
    if (result instanceof Failure) throw result;
    return result;
  } finally {
    for (let i = 0; i < tables.blocks.length; i++) unloadIfBorrowed(tables.blocks[i]);
  }
}

/**
 * The op that bindings/ exposes as `name`. Its arguments go in the order of the C++ parameters,
 * and each column of its result comes back as a new tensor.
 */
export function engineOp<R = Result>(name: string): (...values: Argument[]) => R {
  let entry: Entry | undefined;
  return (...values) => {
    entry ??= (engine() as unknown as Record<string, Entry>)[name];
    return run(entry, values) as R;
  };
}
