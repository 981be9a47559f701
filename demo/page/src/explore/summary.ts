// What a row of the tree shows beyond its profile: a shape, a distribution and a spread.

import * as dk from 'deckle';
import { profile, type Place } from '../../../profile/profile.mjs';
import { columnOf, depthOf, fieldAt } from './columns.js';
import { commonest, countFrom } from './measure.js';
import { valueText } from './text.js';

const BINS = 20;
const TOP_VALUES = 3;

/** A bin holds `from` and stops short of `to`, but the last one holds both. */
export interface Bin {
  from: number;
  to: number;
  count: number;
}

/** Of the finite values only. The others are counted. */
export interface Histogram {
  bins: Bin[];
  median: number | null;
  nans: number;
  infinities: number;
}

export interface TopValues {
  distinct: number;
  values: { text: string; count: number }[];
}

export interface Summary {
  shape: (number | null)[];
  histogram?: Histogram;
  top?: TopValues;
  /** Set for strings that are all dates. The histogram is then of milliseconds. */
  dates?: Pick<Place, 'min' | 'mean' | 'max'>;
}

const numberOf = (scalar: { item(): unknown }) => Number(scalar.item());

/** The lower edges. Whole numbers get bins of a whole width, or the bars would alias. */
function edgesOf(min: number, max: number, whole: boolean): number[] {
  if (whole && Number.isSafeInteger(max - min)) {
    const width = Math.ceil((max - min + 1) / BINS);
    const length = Math.floor((max - min) / width) + 1;
    return [...new Set(Array.from({ length }, (_, bin) => min + bin * width))];
  }
  // Dividing first keeps the widest range from overflowing.
  const width = max / BINS - min / BINS;
  const edges = [min];
  while (edges.length < BINS) edges.push(edges[edges.length - 1] + width);
  return [...new Set(edges)].filter((edge) => edge <= max);
}

function histogramOf(column: dk.Tensor): Histogram {
  const all = dk.cast(column, 'float64');
  const nans = numberOf(dk.countNonzero(dk.isNan(all)));
  const infinities = numberOf(dk.countNonzero(dk.isInf(all)));
  const values = dk.booleanMask(all, dk.isFinite(all)) as dk.Tensor;
  if (values.shape[0] === 0) return { bins: [], median: null, nans, infinities };

  const max = numberOf(dk.reduceMax(values));
  const whole = dk.allEqual(values, dk.floor(values));
  const edges = edgesOf(numberOf(dk.reduceMin(values)), max, whole);
  const reached = countFrom(values, edges).map(Number);
  const bins = edges.map((from, bin) => ({
    from,
    to: edges[bin + 1] ?? max,
    count: reached[bin] - (reached[bin + 1] ?? 0),
  }));
  return { bins, median: numberOf(dk.median(values)), nans, infinities };
}

function topValuesOf(column: dk.Tensor): TopValues {
  const { distinct, keys, counts } = commonest(column, TOP_VALUES);
  const tallies = counts.toPyval() as number[];
  const values = (keys.toPyval() as unknown[]).map((key, rank) => ({
    text: valueText(key),
    count: tallies[rank],
  }));
  return { distinct, values };
}

/** JSON has no dates, so they arrive as strings. Null unless every one is an ISO 8601 date. */
function timestampsOf(strings: dk.Tensor): dk.Tensor | null {
  if (!/^\d{4}-\d\d-\d\d/.test(String(dk.gather(strings, 0).item()))) return null;
  try {
    return dk.fromJSON(JSON.stringify(strings), { spec: { dtype: 'timestamp' } }) as dk.Tensor;
  } catch (error) {
    if (error instanceof dk.DeckleError) return null;
    throw error;
  }
}

export function summarize(data: dk.AnyTensor, place: Place): Summary {
  return dk.tidy(() => {
    const { type, count } = place;
    const field = fieldAt(data, place);
    const shape = field.shape.slice(0, depthOf(place) + (type === 'list' ? 1 : 0));
    if (count === 0 || type === 'record' || type === 'variant') return { shape };
    const column = columnOf(field, place);
    const times = type === 'string' && timestampsOf(column);
    if (times) {
      const { min, mean, max } = profile(times as dk.AnyTensor).places[1];
      return { shape, histogram: histogramOf(times), dates: { min, mean, max } };
    }
    if (type === 'string' || type === 'bool') return { shape, top: topValuesOf(column) };
    return { shape, histogram: histogramOf(column) };
  });
}
