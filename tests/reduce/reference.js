// Reductions in plain JavaScript, over nested arrays.

const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;

function variance(values) {
  const center = mean(values);
  return mean(values.map((value) => (value - center) ** 2));
}

function logSumExp(values) {
  const largest = values.reduce((a, b) => Math.max(a, b), -Infinity);
  if (!Number.isFinite(largest)) return largest;
  return largest + Math.log(sum(values.map((value) => Math.exp(value - largest))));
}

export const REFERENCE = {
  reduceSum: sum,
  reduceMean: mean,
  reduceVariance: variance,
  reduceLogsumexp: logSumExp,
  reduceStd: (values) => Math.sqrt(variance(values)),
  reduceMin: (values) => values.reduce((a, b) => Math.min(a, b), Infinity),
  reduceMax: (values) => values.reduce((a, b) => Math.max(a, b), -Infinity),
  reduceEuclideanNorm: (values) => Math.sqrt(sum(values.map((value) => value ** 2))),
  countNonzero: (values) => values.filter((value) => value !== 0).length,
  reduceAll: (values) => values.every((value) => value !== 0),
  reduceAny: (values) => values.some((value) => value !== 0),
};

/** Folds `value`, of the given rank, over `axes`. Lists that merge are aligned at their starts. */
export function reduceNested(value, rank, axes, fold) {
  const visit = (group, axis, hasMerged) => {
    const present = group.filter((item) => item !== null);
    if (axis === rank) return fold(present);
    if (!hasMerged && present.length === 0) return null;
    if (axes.includes(axis)) return visit(present.flat(), axis + 1, true);
    const length = present.reduce((longest, list) => Math.max(longest, list.length), 0);
    return Array.from({ length }, (_, i) => {
      const column = present.map((list) => list[i] ?? null);
      return visit(column, axis + 1, hasMerged);
    });
  };
  return visit([value], 0, false);
}

/** The first place at which two nested values differ by more than `tolerance`, or null. */
export function firstDifference(got, want, tolerance, place = '') {
  if (Array.isArray(want) && Array.isArray(got) && got.length === want.length) {
    for (let i = 0; i < want.length; i++) {
      const difference = firstDifference(got[i], want[i], tolerance, `${place}[${i}]`);
      if (difference) return difference;
    }
    return null;
  }
  const bothNumbers = typeof got === 'number' && Number.isFinite(want);
  const near = bothNumbers && Math.abs(got - want) <= tolerance * Math.max(1, Math.abs(want));
  return near || Object.is(got, want) ? null : `${place} is ${got}, not ${want}`;
}
