// Releasing memory at once. None of this is ever required.

import { describe, tagOf } from '../core/describe.js';
import { callUser, invalid, op } from '../core/errors.js';
import { Handle, scopes } from '../core/handle.js';
import { heapBytes, isRunning } from '../engine/module.js';
import { bytesResident } from '../engine/residency.js';

/** What `memory` reports. */
export interface MemoryInfo {
  /** The bytes of tensors that are resident in wasm. */
  bytes: number;
  /** The size of the wasm heap, which never shrinks. */
  heapBytes: number;
}

const kept = /* @__PURE__ */ new WeakSet<Handle>();

/** What is wanted in a value: itself, or the items of its arrays, objects, maps and sets. */
export function findIn<T>(value: unknown, isWanted: (item: unknown) => item is T): Set<T> {
  const found = new Set<T>();
  const containers = new Set<object>();
  const visit = (item: unknown): void => {
    if (isWanted(item)) found.add(item);
    else if (typeof item === 'object' && item && !ArrayBuffer.isView(item)) containers.add(item);
  };
  visit(value);
  // Iteration reaches what is added on the way, and each container once.
  for (const container of containers) {
    const tag = tagOf(container);
    if (tag === 'Map' || tag === 'Set') (container as Set<unknown>).forEach(visit);
    else Object.values(container).forEach(visit);
  }
  return found;
}

export function tensorsIn(value: unknown): Set<Handle> {
  return findIn(value, (item) => item instanceof Handle);
}

/** Runs `body`, and disposes the tensors that it made and did not keep or return. */
export function scoped<R>(body: () => R): R {
  const made: Handle[] = [];
  let returned: Set<Handle> | undefined;
  scopes.push(made);
  try {
    const result = body();
    if (typeof result === 'object' && made.length > 0) returned = tensorsIn(result);
    return result;
  } finally {
    scopes.pop();
    for (const tensor of made) {
      if (kept.has(tensor)) continue;
      if (returned?.has(tensor)) scopes.at(-1)?.push(tensor);
      else tensor.dispose();
    }
  }
}

/**
 * Runs `fn`, then frees the tensors that it made and did not `keep` or return, alone or in arrays
 * and objects. `fn` may not be async.
 *
 * @example
 * dk.tidy(() => dk.range(0, 4).square().reduceSum()).item(); // 14
 */
export const tidy = op('tidy', <R>(fn: () => R): R => {
  const notAsync = 'the function may not be async, since a scope cannot follow it across an await';
  if (typeof fn !== 'function') invalid(`expected a function, not ${describe(fn)}`);
  if ((fn as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] === 'AsyncFunction')
    invalid(notAsync);
  return scoped(() => {
    const result = callUser(fn);
    if (typeof (result as { then?: unknown } | undefined)?.then === 'function') invalid(notAsync);
    return result;
  });
});

/** Exempts a tensor, or those in arrays and objects, from every `tidy`. Returns its argument. */
export const keep = op('keep', <T>(x: T): T => {
  for (const tensor of tensorsIn(x)) kept.add(tensor);
  return x;
});

/** What is resident in wasm, and the size of the heap. */
export function memory(): MemoryInfo {
  return { bytes: bytesResident(), heapBytes: isRunning() ? heapBytes().length : 0 };
}
