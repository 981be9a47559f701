// Statistics for every place in a tensor, computed by the engine. Runs in Node and in browsers.

import * as dk from 'deckle';

/**
 * @typedef {dk.AnyTensor} AnyTensor
 * @typedef {number | bigint | Date | null} Statistic
 * @typedef {{min: Statistic, mean: Statistic, max: Statistic}} Range
 */

/**
 * One place in the data. The range is of the lengths for lists, counts false as 0 and true as 1
 * for bools, and is null where there is nothing to measure.
 *
 * @typedef {object} Place
 * @property {(string | null)[]} path The keys that lead here, with null for "each item".
 * @property {string} type A dtype, `list`, `record`, or `null` where no value was seen.
 * @property {number} count The entries that are not null.
 * @property {number} nulls The entries that are null, missing, or fields of a null record.
 * @property {Statistic} min
 * @property {Statistic} mean
 * @property {Statistic} max
 */

/** @type {Range} */
const NO_RANGE = { min: null, mean: null, max: null };

const UNORDERED_TYPES = ['record', 'string', 'variant', 'null'];

/**
 * @param {dk.TensorLike} values
 * @returns {Range}
 */
function rangeOf(values) {
  return /** @type {Range} */ ({
    min: dk.reduceMin(values).item(),
    mean: dk.reduceMean(values).item(),
    max: dk.reduceMax(values).item(),
  });
}

/**
 * @param {AnyTensor} x
 * @param {string} type
 * @returns {Range}
 */
function rangeOfValues(x, type) {
  if (UNORDERED_TYPES.includes(type)) return NO_RANGE;
  if (type !== 'bool' && type !== 'timestamp') return rangeOf(x);
  const range = rangeOf(dk.cast(x, 'float64'));
  if (type === 'bool') return range;
  const [min, mean, max] = [range.min, range.mean, range.max].map((ms) => new Date(Number(ms)));
  return { min, mean, max };
}

/**
 * The nulls among the entries that are `depth` lists deep.
 *
 * @param {AnyTensor} x
 * @param {number} depth
 */
function countNulls(x, depth) {
  if (depth === 0 && x.rank > 0) return 0;
  const mask = depth === x.rank ? dk.isNull(x) : dk.isNull(x, { axis: depth - 1 });
  return Number(dk.countNonzero(mask).item());
}

/**
 * The lengths of the lists that are `depth` lists deep, null where a list is.
 *
 * @param {AnyTensor} x
 * @param {number} depth
 * @returns {dk.TensorLike}
 */
export function lengthsOf(x, depth) {
  const size = x.shape[depth];
  return size === null ? x.rowLengths({ axis: depth }) : [size];
}

/**
 * Adds a place for each of a field's own dimensions, then for its values or its fields.
 *
 * @param {Place[]} places
 * @param {AnyTensor} x The field, under the dimensions of the records that hold it.
 * @param {dk.TensorSpec} spec
 * @param {(string | null)[]} path
 * @param {number} entries How many records hold it.
 */
function addPlaces(places, x, spec, path, entries) {
  for (let depth = x.rank - spec.shape.length; depth < x.rank; depth++) {
    const nulls = countNulls(x, depth);
    const count = entries - nulls;
    const lengths = lengthsOf(x, depth);
    places.push({ path, type: 'list', count, nulls, ...(count ? rangeOf(lengths) : NO_RANGE) });
    const size = x.shape[depth];
    entries = size === null ? Number(dk.reduceSum(lengths).item()) : count * size;
    path = [...path, null];
  }

  const type = spec.fields ? 'record' : String(spec.dtype);
  const nulls = countNulls(x, x.rank);
  const count = entries - nulls;
  places.push({ path, type, count, nulls, ...(count ? rangeOfValues(x, type) : NO_RANGE) });

  for (const [name, field] of Object.entries(spec.fields ?? {})) {
    dk.tidy(() => addPlaces(places, x.fieldValue(name), field, [...path, name], entries));
  }
}

/**
 * The inferred structure of a tensor, and every place in it, outermost first.
 *
 * @param {AnyTensor} x
 * @returns {{spec: dk.TensorSpec, places: Place[]}}
 */
export function profile(x) {
  const { spec } = x;
  /** @type {Place[]} */
  const places = [];
  dk.tidy(() => addPlaces(places, x, spec, [], 1));
  return { spec, places };
}
