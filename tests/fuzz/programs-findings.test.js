// One small case for each kind of fault that the random programs have found.

import * as dk from 'deckle';
import { expectFailure } from '../support/failures.js';
import { footprint } from '../support/internals.js';

test('a detached ArrayBuffer is refused by name, with its place', () => {
  const buffer = new ArrayBuffer(8);
  structuredClone(buffer, { transfer: [buffer] });
  expectFailure(() => dk.add(buffer, 1), 'INVALID_ARGUMENT', /^add: an ArrayBuffer is detached/);
  expectFailure(() => dk.fromPyval([{ a: buffer }]), 'INVALID_ARGUMENT', /\[0\]\.a .* is detached/);
});

test('closing a gradient array that was cloned alone leaves nothing in the heap', () => {
  const start = footprint();
  const values = new Float32Array(100).fill(2);
  const primary = new dk.TensorArray('float32', { size: 1 }).write(0, values);
  const copy = dk.fromCloneable(dk.toCloneable(primary.grad('loss').write(0, values)));
  primary.close();
  expect(dk.tidy(() => copy.read(0).data())).toEqual(values);
  copy.close();
  expect(footprint()).toEqual(start);
});
