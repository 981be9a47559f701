import { TensorBase } from './base.js';

/** A dense tensor: every dimension has one size. Make one with `tensor`. */
export class Tensor extends TensorBase {
  /** Keeps the other kinds from passing for this one in types. */
  declare private readonly isDense: true;

  /** @internal */
  protected title(): string {
    return 'Tensor';
  }
}
