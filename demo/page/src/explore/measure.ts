import * as dk from 'deckle';

export const read = (bytes: Uint8Array, lines?: true) => dk.fromJSON(bytes, { lines });

// How many values reach each edge of a histogram.
export function countFrom(values: dk.Tensor, edges: number[]) {
  return edges.map((edge) => dk.tidy(() => dk.countNonzero(values.greaterEqual(edge)).item()));
}

// The k commonest values, and how many distinct ones there are.
export function commonest(column: dk.Tensor, k: number) {
  const { keys, groups } = dk.groupBy(column, column);
  const distinct = keys.nrows();
  const { values, indices } = dk.topK(groups.rowLengths(), Math.min(k, distinct));
  return { distinct, keys: dk.gather(keys, indices), counts: values };
}
