// The part of the heap that messages are written into.

import { freeBlock, heapWords } from './module.js';
import { allocate } from './residency.js';

/** Words of the heap. A write past their end is dropped, so a writer needs no checks. */
export class Area {
  readonly address: number;
  #words: Int32Array;

  constructor(
    readonly capacity: number,
    call: number,
  ) {
    this.address = allocate(4 * capacity, call);
    this.#words = this.#view();
  }

  #view(): Int32Array {
    return new Int32Array(heapWords().buffer, this.address, this.capacity);
  }

  /** Any allocation may detach this view: allocate first, then view. */
  words(): Int32Array {
    return this.#words[0] === undefined ? (this.#words = this.#view()) : this.#words;
  }

  free(): void {
    freeBlock(this.address);
  }
}
