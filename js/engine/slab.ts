// An ArrayBuffer costs far more to make than a small block does to copy, so small blocks share one.

/** It is kept small, since one live block keeps all of it. */
const SLAB_BYTES = 8192;

export const LARGEST_IN_SLAB = SLAB_BYTES / 8;

let slab = new ArrayBuffer(0);
let used = 0;

/** Zeros that start at a multiple of eight bytes. */
export function slabBytes(bytes: number): Uint8Array {
  if (used + bytes > slab.byteLength) [slab, used] = [new ArrayBuffer(SLAB_BYTES), 0];
  const store = new Uint8Array(slab, used, bytes);
  used += (bytes + 7) & -8;
  return store;
}
