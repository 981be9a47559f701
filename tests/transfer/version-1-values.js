// What version-1.json holds. Neither file may ever change.

export const BY_DTYPE = {
  bool: [true, null, false],
  int8: [-128, null, 127],
  uint8: [0, null, 255],
  int16: [-32768, null, 32767],
  uint16: [1, null, 65535],
  int32: [-(2 ** 31), null, 2 ** 31 - 1],
  uint32: [1, null, 2 ** 32 - 1],
  int64: [-(2n ** 63n), null, 2n ** 63n - 1n],
  uint64: [1n, null, 2n ** 64n - 1n],
  float32: [-0, null, 1.5, NaN, Infinity],
  float64: [-0, null, 0.1, NaN, -Infinity],
  timestamp: [new Date(-1), null, new Date(1700000000123)],
  string: ['', null, '\ufeffé🙂\0', '\ud83d'],
  variant: [1.5, null, 'é', true, false, -255n, new Date(5), [null, [NaN]], { b: 1, a: {} }],
};

export const RECORDS = [
  { id: 1, tags: ['a', null], user: { name: 'x' }, never: null, ['__proto__']: true },
  null,
  { id: 3, tags: null, user: null, never: null, ['__proto__']: false },
];

export const ROWS = [[1, 2], [], null, [3]];

export const GRID = [
  [1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10],
];

export const AXES = [
  { name: 'row', size: 2, labels: null },
  { name: 'column', size: 5, labels: ['a', 1, 2n, true, new Date(0)] },
];

export const LEAVES = [undefined, null, -0, 2n, 'text', new Date(7), Uint8Array.of(1, 2)];
