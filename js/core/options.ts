// Checks of options and plain arguments. Embind would coerce 1.5, NaN or 2**32 without a word.

import { elementOf, rankOf } from './column.js';
import { describe, suggest, tagOf } from './describe.js';
import { dtypeOfArray } from './dtype.js';
import { fail, invalid } from './errors.js';
import { columnOf, Handle } from './handle.js';
import { MAX_ENTRIES } from './limits.js';
import { foreignColumn } from '../values/read/foreign.js';
import { toPyval } from '../values/write.js';

const NO_OPTIONS = Object.freeze({});

/** The most numbers in a shape, a list of axes or the like. */
const LONGEST_LIST = 2 ** 20;

export function isGiven<T>(value: T): value is NonNullable<T> {
  return value !== undefined && value !== null;
}

export function isOptionsObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value instanceof Handle || value instanceof Sizes) return false;
  return tagOf(value) === 'Object';
}

/** A copy of the options, each read once. An unknown one throws. */
export function readOptions<K extends string>(
  options: unknown,
  known: readonly K[],
): Partial<Record<K, unknown>> {
  if (!isGiven(options)) return NO_OPTIONS;
  if (!isOptionsObject(options)) {
    invalid(`options must be an object with any of ${known.join(', ')}, not ${describe(options)}`);
  }
  const copy = { ...options };
  for (const key in copy) {
    if (!known.includes(key as K))
      invalid(`unknown option ${describe(key)}; ${suggest(key, known)}`);
  }
  return copy as Partial<Record<K, unknown>>;
}

/** As `readOptions`, where an axis may stand in place of the object. */
export function readAxisOptions<K extends string>(
  options: unknown,
  known: readonly ('axis' | K)[],
): Partial<Record<'axis' | K, unknown>> {
  if (typeof options === 'number' || (isGiven(options) && !isOptionsObject(options))) {
    return { axis: options } as Partial<Record<'axis' | K, unknown>>;
  }
  return readOptions(options, known);
}

export function flag(value: unknown, what: string, fallback = false): boolean {
  if (!isGiven(value)) return fallback;
  return typeof value === 'boolean'
    ? value
    : invalid(`${what} must be true or false, not ${describe(value)}`);
}

export function choice<C extends string>(value: unknown, what: string, choices: readonly C[]): C {
  if (!isGiven(value)) return choices[0];
  if (choices.includes(value as C)) return value as C;
  return invalid(`${what} must be ${choices.map(describe).join(' or ')}, not ${describe(value)}`);
}

/** An object that stands for a list of sizes. `TensorShape`, which uses this module, is one. */
export abstract class Sizes {
  /** The size of each dimension. */
  abstract asList(): (number | null)[];
  /** The number of dimensions, or `null` if it is unknown. */
  abstract readonly rank: number | null;
}

/** A small tensor or a `TensorShape` as plain values, where it stands for sizes or axes. */
export function plainOf(value: unknown): unknown {
  if (value instanceof Sizes) {
    return value.rank === null ? invalid('a shape of unknown rank has no sizes') : value.asList();
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const column = value instanceof Handle ? columnOf(value) : foreignColumn(value, false);
  if (!column) return value;
  return rankOf(column) <= 2 && elementOf(column).count <= LONGEST_LIST ? toPyval(column) : value;
}

export function realNumber(value: unknown, what: string): number {
  const plain = plainOf(value);
  if (typeof plain === 'bigint') return Number(plain);
  if (typeof plain === 'number' && !Number.isNaN(plain)) return plain;
  return invalid(`${what} must be a number, not ${describe(plain)}`);
}

/** A whole number that the engine's 32 bits can hold. */
export function integer(value: unknown, what: string): number {
  if (typeof value === 'number' && (value | 0) === value && Math.abs(value) <= MAX_ENTRIES) {
    return value | 0;
  }
  const plain = plainOf(value);
  const number = typeof plain === 'bigint' ? Number(plain) : plain;
  if (typeof number !== 'number' || !Number.isInteger(number)) {
    invalid(`${what} must be a whole number, not ${describe(plain)}`);
  }
  if (Math.abs(number) > MAX_ENTRIES) {
    const code = number < 0 || /axis|index|begin/i.test(what) ? 'OUT_OF_RANGE' : 'LIMIT_EXCEEDED';
    fail(code, `${what} is ${number}, beyond the limit of ${MAX_ENTRIES}`);
  }
  return number;
}

/** A whole number that is not negative. */
export function count(value: unknown, what: string): number {
  const number = integer(value, what);
  return number < 0 ? invalid(`${what} must not be negative, but is ${number}`) : number;
}

export type Check<T> = (value: unknown, what: string) => T;

export function optional<T>(check: Check<T>, value: unknown, what: string): T | undefined {
  return isGiven(value) ? check(value, what) : undefined;
}

export function orNull<T>(check: Check<T>): Check<T | null> {
  return (value, what) => (isGiven(value) ? check(value, what) : null);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || dtypeOfArray(value) !== undefined;
}

/** An array, typed array or vector, with each item checked. */
export function listOf<T>(check: Check<T>, value: unknown, what: string): T[] {
  const list = plainOf(value);
  if (!isList(list)) invalid(`${what} must be a list, not ${describe(list)}`);
  const { length } = list;
  if (length > LONGEST_LIST) {
    fail('LIMIT_EXCEEDED', `${what} has ${length} items, over the limit of ${LONGEST_LIST}`);
  }
  const items: T[] = [];
  for (let i = 0; i < length; i++) items.push(check(list[i], `${what}[${i}]`));
  return items;
}

/** One axis or a list of them, as a list. */
export function axisList(value: unknown, what: string): number[] {
  const plain = plainOf(value);
  return isList(plain) ? listOf(integer, plain, what) : [integer(plain, what)];
}
