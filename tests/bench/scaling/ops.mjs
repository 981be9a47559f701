// The ops whose growth is measured. Each builds its input from records, and gives the work to time.

import * as dk from '../deckle.mjs';
import { randomValues } from '../harness/data.mjs';

/** @type {Record<string, (records: object[]) => () => unknown>} */
export const OPS = {
  fromPyval: (records) => () => dk.fromPyval(records),
  toPyval(records) {
    const x = dk.fromPyval(records);
    return () => x.toPyval();
  },
  reduceSum(records) {
    // The other fields are freed now, or their collection would count against the result.
    const parts = dk.tidy(() => dk.fromPyval(records).fieldValue('parts'));
    return () => dk.reduceSum(parts, 1);
  },
  booleanMask(records) {
    const x = dk.fromPyval(records);
    const mask = dk.cast(randomValues(Uint8Array, records.length, { limit: 2 }), 'bool');
    return () => dk.booleanMask(x, mask);
  },
  gather(records) {
    const x = dk.fromPyval(records);
    const indices = dk.tensor(randomValues(Int32Array, records.length, { limit: records.length }));
    return () => dk.gather(x, indices);
  },
  concat(records) {
    const x = dk.fromPyval(records);
    return () => dk.concat([x, x], 0);
  },
  groupBy(records) {
    const x = dk.fromPyval(records);
    return () => dk.groupBy(x, 'city');
  },
  sort(records) {
    const x = dk.fromPyval(records);
    return () => dk.sort(x, { by: 'price' });
  },
  'TensorArray write, stack': (records) => () => {
    const array = new dk.TensorArray('float64', { dynamicSize: true });
    records.forEach(({ price }, i) => array.write(i, price));
    return array.stack();
  },
  'TensorArray unstack'(records) {
    const prices = dk.tensor(records.map(({ price }) => price));
    return () => new dk.TensorArray('float64', { dynamicSize: true }).unstack(prices);
  },
};

/** About the bytes of one record in a tensor. */
const RECORD_BYTES = 76;

/** What the machine itself makes of ten times the data, with no library involved. */
export const YARDSTICKS = {
  'bare copy of the same bytes'({ length }) {
    const [from, to] = [1, 2].map((fill) => new Uint8Array(length * RECORD_BYTES).fill(fill));
    return () => to.set(from);
  },
  'bare gather of one field'({ length }) {
    const indices = randomValues(Int32Array, length, { limit: length });
    const [from, to] = [1, 2].map((fill) => new Float64Array(length).fill(fill));
    return () => {
      for (let i = 0; i < length; i++) to[i] = from[indices[i]];
    };
  },
};
