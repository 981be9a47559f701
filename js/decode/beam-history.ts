// The ids of every step of a beam search. They stay out of the wasm heap until the end.

import type { Tensor } from '../tensors/types.js';

export class History {
  #ids = new Int32Array(0);
  #length = 0;

  append(tensor: Tensor): void {
    const ids = tensor.data() as Int32Array;
    const length = this.#length + ids.length;
    if (length > this.#ids.length) {
      const grown = new Int32Array(2 * length);
      grown.set(this.#ids);
      this.#ids = grown;
    }
    this.#ids.set(ids, this.#length);
    this.#length = length;
  }

  get ids(): Int32Array {
    return this.#ids.subarray(0, this.#length);
  }
}
