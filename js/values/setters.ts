// An engine remembers, at each assignment in the source, the key and the shape of object that it
// met. One that meets a single pair is several times as fast as one that meets many. So the fields
// of long columns each get an assignment of their own, while these last.

import { setOwn } from './conversion.js';

type Setter = (record: Record<string, unknown>, key: string, value: unknown) => unknown;

const shared: Setter = (record, key, value) => (record[key] = value);

/** Written out, since closures of one function would share what the engine remembers. */
const spare: Setter[] = [
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
  (record, key, value) => (record[key] = value),
];

/** Shorter columns would use up the spare setters for little gain. */
const FEWEST_RECORDS = 1024;

const settersByKeys = /* @__PURE__ */ new Map<string, Setter[]>();

/** A setter for each key, to fill `count` records in that order. */
export function settersFor(keys: readonly string[], count: number): Setter[] {
  if (keys.some((key) => key in Object.prototype)) return keys.map(() => setOwn);
  if (count >= FEWEST_RECORDS) {
    const id = JSON.stringify(keys);
    if (!settersByKeys.has(id) && keys.length <= spare.length) {
      settersByKeys.set(id, spare.splice(0, keys.length));
    }
    const setters = settersByKeys.get(id);
    if (setters) return setters;
  }
  return keys.map(() => shared);
}
