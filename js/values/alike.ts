// Variants are encoded in TypeScript, so a value that is to join them is read again here first.

import { type Column, elementOf, rankOf, shapeOf } from '../core/column.js';
import { setOwn } from './conversion.js';
import { readValue } from './read/index.js';
import type { Spec } from './spec.js';
import { toPyval } from './write.js';

export function hasVariants(column: Column): boolean {
  const element = elementOf(column);
  return element.type === 'variant' || element.fields.some(hasVariants);
}

/** A spec that makes a variant of each place of `column` at which `like` has one. */
function variantSpec(column: Column, like: Column, keepsRank: boolean): Exclude<Spec, string> {
  const [element, wanted] = [elementOf(column), elementOf(like)];
  if (wanted.type === 'variant') {
    return { dtype: 'variant', shape: Array<null>(keepsRank ? rankOf(like) : 0).fill(null) };
  }
  const fields: Record<string, Spec> = {};
  element.names.forEach((name, index) => {
    const other = wanted.fields[wanted.names.indexOf(name)] as Column | undefined;
    if (other && hasVariants(other)) {
      setOwn(fields, name, variantSpec(element.fields[index], other, keepsRank));
    }
  });
  return element.names.length > 0 ? { fields } : {};
}

/** A value that is to fill the nulls of `like`, with variants where that has them. */
export function fillerLike(filler: Column, like: Column): Column {
  const emptiesLists = filler.child?.count === 0 && rankOf(like) > 1;
  if (!hasVariants(like) || emptiesLists) return filler;
  return readValue(toPyval(filler), { spec: variantSpec(filler, like, false) });
}

/** `column` in its own shape, with variants where the element of `like` has them. */
export function withVariantsOf(column: Column, like: Column): Column {
  if (!hasVariants(like) || elementOf(column).type === 'variant') return column;
  const spec = { ...variantSpec(column, like, true), shape: shapeOf(column) };
  return readValue(toPyval(column), { spec });
}
