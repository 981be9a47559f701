import * as dk from 'deckle';

test('booleanMask of any length ignores the bytes that follow its mask', () => {
  for (let length = 1; length < 100; length++) {
    const values = Array.from({ length }, (_, i) => i);
    const mask = values.map((i) => (i % 3 === 0 ? null : i % 5 !== 0));
    // Leaves bytes that are no bools in the memory that the next call uses.
    dk.tidy(() => void dk.fill([200], 0x5b, { dtype: 'uint8' }).tile([2]));
    expect(dk.booleanMask(values, mask).toPyval()).toEqual(values.filter((i) => mask[i]));
  }
});
