// Prints results for people.

import { availableParallelism, cpus } from 'node:os';
import Table from 'cli-table3';

export function describeMachine() {
  return `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, Node ${process.version}`;
}

/** @param {number | undefined} value */
export function figure(value) {
  return value?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '';
}

/**
 * @param {string[]} head
 * @param {string[][]} rows
 */
export function table(head, rows) {
  const colAligns = head.map((_, column) => (column === 0 ? 'left' : 'right'));
  const result = new Table({ head, colAligns, style: { head: [], border: [], compact: true } });
  result.push(...rows);
  return result.toString();
}

/** @param {number} done @param {number} total @param {string} name */
export function showProgress(done, total, name) {
  if (process.stderr.isTTY) console.error(`[${done + 1}/${total}] ${name}`);
}

/** One figure of a scaling row at both sizes, and its ratio. */
export function growthCells({ small, large }, key, failed) {
  if (!large) return [failed, ''];
  if (large[key] === undefined) return ['', ''];
  return [`${figure(small[key])} to ${figure(large[key])}`, `${figure(large[key] / small[key])}×`];
}
