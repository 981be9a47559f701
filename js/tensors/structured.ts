import { guard } from '../core/errors.js';
import { columnOf, wrap } from '../core/handle.js';
import { fromPyval } from '../ops/create.js';
import { TensorBase } from './base.js';
import { fieldAt, readPath, recordsOf } from './fields.js';
import type { AnyTensor, Path } from './types.js';

/** A tensor of records, stored as one tensor for each field. Make one with `fromPyval`. */
export class StructuredTensor extends TensorBase {
  /** The same as the function `fromPyval`. */
  static fromPyval(...args: Parameters<typeof fromPyval>): AnyTensor {
    return fromPyval(...args);
  }

  /** The names of the fields, in order. */
  fieldNames(): string[] {
    return guard('fieldNames', () => [...recordsOf(columnOf(this)).names]);
  }

  /**
   * The field at a path, given as keys or as one array. Its shape is this tensor's, followed by
   * the dimensions of each field on the way. No values are copied.
   */
  fieldValue(...path: string[] | [Path]): AnyTensor {
    return guard('fieldValue', () => {
      const keys = readPath(path.length === 1 ? path[0] : path);
      return wrap(fieldAt(columnOf(this), keys));
    });
  }

  /** @internal */
  protected title(): string {
    return 'StructuredTensor';
  }
}
