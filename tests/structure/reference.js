// The structure ops over plain nested arrays. Depths are explicit, as a variant may be an array.

/** Thrown where the op must fail with OUT_OF_RANGE. */
export class OutOfRange extends Error {}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const product = (sizes) => sizes.reduce((total, size) => total * size, 1);

/** Changes each entry `depth` lists down. Null lists on the way stay null. */
export function mapEntries(value, depth, change) {
  if (depth === 0) return change(value);
  return value && value.map((entry) => mapEntries(entry, depth - 1, change));
}

/** Changes each list of an axis that is not null. */
export const mapLists = (value, axis, change) =>
  mapEntries(value, axis, (list) => list && change(list));

/** Applies one change to the lists of each leading axis, innermost first. */
export const mapAxes = (value, changes) =>
  changes.reduceRight((result, change, axis) => mapLists(result, axis, change), value);

/** The entries `depth` lists down, in row-major order. */
export const flatten = (value, depth) =>
  depth === 0 ? [value] : (value ?? []).flatMap((entry) => flatten(entry, depth - 1));

/** Nested lists of a shape, from a function of the position. */
export const build = (shape, entryAt, position = []) =>
  position.length === shape.length
    ? entryAt(position)
    : times(shape[position.length], (i) => build(shape, entryAt, [...position, i]));

export function pick(list, index) {
  if (list === null || index === null) return null;
  if (index < 0 || index >= list.length) throw new OutOfRange();
  return list[index];
}

export function reshape(value, rank, shape) {
  const entries = flatten(value, rank);
  return build(shape, () => entries.shift());
}

export const transpose = (value, shape, perm) =>
  build(
    perm.map((axis) => shape[axis]),
    (position) => perm.reduce((list, _, axis) => list[position[perm.indexOf(axis)]], value),
  );

/** Python's `list[begin:end:stride]`. */
export function pythonSlice(list, begin, end, stride) {
  const [low, high] = stride > 0 ? [0, list.length] : [-1, list.length - 1];
  const clamp = (i) => Math.min(high, Math.max(low, i < 0 ? i + list.length : i));
  const first = begin === null ? (stride > 0 ? low : high) : clamp(begin);
  const stop = end === null ? (stride > 0 ? high : low) : clamp(end);
  return times(Math.max(0, Math.ceil((stop - first) / stride)), (i) => list[first + i * stride]);
}

export function gather(value, indices, indexRank, axis, batchDims) {
  if (batchDims === 0) {
    return mapLists(value, axis, (list) => mapEntries(indices, indexRank, (i) => pick(list, i)));
  }
  const inner = (row, i) => gather(row, indices[i], indexRank - 1, axis - 1, batchDims - 1);
  return value && value.map(inner);
}

/** Combines the entries that lie at the same place `depth` lists down. */
function zip(values, depth, combine) {
  if (depth === 0) return combine(values);
  const entriesAt = (i) => values.map((value) => value[i]);
  return values[0] && values[0].map((_, i) => zip(entriesAt(i), depth - 1, combine));
}

export const stack = (values, axis) => zip(values, axis, (entries) => entries);

export const concat = (values, axis) =>
  zip(values, axis, (lists) =>
    lists.every((list) => list === null) ? null : lists.flatMap((list) => list ?? []),
  );

export const maskRows = (value, mask, maskRank) =>
  zip([value, mask], maskRank - 1, ([list, keep]) => list && list.filter((_, i) => keep[i]));

export const maskFlat = (value, mask, maskRank) =>
  maskRows(flatten(value, maskRank), flatten(mask, maskRank), 1);
