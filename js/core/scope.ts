// Scopes, which dispose the tensors made in them: under `tidy`, and around the library's own steps.

import { tagOf } from './describe.js';
import { Handle, scopes } from './handle.js';

/** The tensors that no scope disposes. */
export const kept = /* @__PURE__ */ new WeakSet<Handle>();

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
