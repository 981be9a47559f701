// What a decode has produced so far.

import { Handle } from '../core/handle.js';
import { scoped } from '../ops/memory.js';
import { stack } from '../ops/structure/join.js';
import { zerosLike } from '../ops/structure/arrange.js';
import type { Tensor } from '../tensors/types.js';
import { checkShape, chooseRows, placeIn } from './batch.js';
import type { Ledger } from './ledger.js';
import { mapTensors, zipLeaves } from './nest.js';
import { ownTensor } from './run.js';

/** The nest of each step, held apart from the tensors that user code may dispose. */
export class Transcript {
  readonly #steps: unknown[] = [];
  /** Their blocks are those of `#steps`, so they can leave the heap only once those are gone. */
  readonly #sources: unknown[] = [];

  constructor(readonly what: string) {}

  /** Adds a step, with zeros in the rows that `blank` marks. Returns what it holds of the step. */
  add(nest: unknown, blank: Tensor | undefined): unknown {
    const { what } = this;
    if (this.#steps.length > 0) {
      zipLeaves(
        [this.#steps[0], nest],
        ([first, x], path) => {
          if (!(first instanceof Handle)) return;
          const place = `${placeIn(what, path)}, as at step 0,`;
          scoped(() => checkShape(ownTensor(x, place), (first as Tensor).shape, place));
        },
        `${what} at step 0 and now`,
      );
    }
    const step = scoped(() =>
      mapTensors(nest, (x) => (blank ? chooseRows(blank, zerosLike(x), x) : ownTensor(x, what))),
    );
    this.#steps.push(step);
    if (!blank) this.#sources.push(nest);
    return step;
  }

  /** All the steps as `[batch, time, ...]`, or `undefined` if there were none. */
  stack(): unknown {
    if (this.#steps.length === 0) return undefined;
    return scoped(() =>
      zipLeaves(this.#steps, (leaves) =>
        leaves[0] instanceof Handle ? stack(leaves as Tensor[], 1) : leaves[0],
      ),
    );
  }

  /** Disposes the steps, and leaves their sources to the ledger. */
  close(ledger: Ledger): void {
    for (const step of this.#steps) mapTensors(step, (x) => x.dispose());
    ledger.share(this.#sources);
  }
}
