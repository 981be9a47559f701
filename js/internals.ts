// What deckle/arrow, a bundle of its own, needs in order to share this one's engine and classes,
// and what tests need in order to starve the engine of memory. None of it is public.

import { scoped } from './core/scope.js';
import { Column, RECORD } from './core/column.js';
import { describe } from './core/describe.js';
import { ARRAY_TYPES, dtypeOfArray, LEAF_CODES } from './core/dtype.js';
import { fail, Failure, guard } from './core/errors.js';
import { columnOf } from './core/handle.js';
import { MAX_DEPTH, MAX_ENTRIES } from './core/limits.js';
import { borrow, view } from './engine/blocks.js';
import { engineOp } from './engine/call.js';
import { engine } from './engine/module.js';
import { policy } from './engine/residency.js';
import { tensorArgument } from './ops/arguments.js';
import { Tensor } from './tensors/tensor.js';
import { adoptColumn } from './transfer/validate.js';

const internals = {
  adoptColumn,
  ARRAY_TYPES,
  borrow,
  Column,
  columnOf,
  describe,
  dtypeOfArray,
  engineOp,
  fail,
  Failure,
  guard,
  LEAF_CODES,
  MAX_DEPTH,
  MAX_ENTRIES,
  RECORD,
  scoped,
  tensorArgument,
  view,
};

export type Internals = typeof internals;

// The engine stays out of the type, since its declarations are not shipped.
Object.defineProperty(Tensor, Symbol.for('deckle.internals'), {
  value: { ...internals, engine, policy },
});
