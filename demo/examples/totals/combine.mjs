import * as dk from 'deckle';

/**
 * Adds up the records that have the same key. The result has the same fields, so one function
 * totals both the lines of a batch and the totals of many batches.
 * @param {dk.StructuredTensor} rows records of `{key, lines, sums: {...}}`
 */
export function combine(rows) {
  const { keys, groups } = dk.groupBy(rows, 'key');
  const sums = groups.fieldValue('sums');
  const totals = sums
    .fieldNames()
    .map((/** @type {string} */ name) => [name, sums.fieldValue(name).reduceSum(1)]);
  return dk.StructuredTensor.fromFields({
    key: keys,
    lines: groups.fieldValue('lines').reduceSum(1),
    sums: dk.StructuredTensor.fromFields(Object.fromEntries(totals)),
  });
}
