// Checks that two libraries computed the same thing.

/**
 * @param {any} actual
 * @param {any} expected numbers, strings, and arrays and records of them
 * @param {number} tolerance relative to the expected value, or to 1 if that is smaller
 * @returns {string | undefined} the first difference
 */
export function findDifference(actual, expected, tolerance) {
  const isNested = (value) => typeof value === 'object' && value !== null;
  if (!isNested(actual) || !isNested(expected)) {
    return isClose(actual, expected, tolerance) ? undefined : ` is ${actual}, not ${expected}`;
  }

  const isList = Array.isArray(expected) || ArrayBuffer.isView(expected);
  const sizeOf = (value) => (isList ? value.length : Object.keys(value).length);
  if (sizeOf(actual) !== sizeOf(expected)) {
    return ` has ${sizeOf(actual)} entries, not ${sizeOf(expected)}`;
  }
  for (const key of isList ? expected.keys() : Object.keys(expected)) {
    const difference = findDifference(actual[key], expected[key], tolerance);
    if (difference) return `[${key}]${difference}`;
  }
  return undefined;
}

/**
 * Libraries differ in whether they give a bool or an index as a number.
 * @param {unknown} actual
 * @param {unknown} expected
 * @param {number} tolerance
 */
function isClose(actual, expected, tolerance) {
  const isNumeric = (value) => ['number', 'bigint', 'boolean'].includes(typeof value);
  if (!isNumeric(actual) || !isNumeric(expected)) return actual === expected;
  const [a, b] = [Number(actual), Number(expected)];
  if (!Number.isFinite(b)) return Object.is(a, b);
  return Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(b));
}
