// Random nested values that follow a random spec, so that a test knows the type of every place.

import fc from 'fast-check';

const texts = fc.string({
  unit: fc.constantFrom('a', 'b', 'é', '🙂', '\ufeff', '\ud83d', '\0'),
  maxLength: 5,
});
const whole = (min, max) => fc.integer({ min, max });

/** The values of each dtype, as `toPyval` gives them. */
export const SCALARS = {
  bool: fc.boolean(),
  int8: whole(-128, 127),
  uint8: whole(0, 255),
  int16: whole(-32768, 32767),
  uint16: whole(0, 65535),
  int32: fc.integer(),
  uint32: whole(0, 2 ** 32 - 1),
  int64: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
  uint64: fc.bigInt(0n, 2n ** 64n - 1n),
  float32: fc.float(),
  float64: fc.double(),
  string: texts,
  timestamp: fc.date({ noInvalidDate: true }),
  variant: fc.oneof(
    fc.double(),
    texts,
    fc.boolean(),
    fc.array(fc.oneof(whole(0, 9), texts), { maxLength: 2 }),
    texts.map((text) => ({ text })),
  ),
};

export const DTYPES = Object.keys(SCALARS);

const FIELD_NAMES = ['a', 'b', '', 'constructor'];
const LONGEST = 4;

/** Sizes of 0 are rare, as they hide everything below them. */
export const sizes = fc.constantFrom(2, 1, 3, 2, 1, 3, LONGEST, LONGEST, 0);
const raggedSizes = fc.constant(null);
const anySizes = fc.oneof(raggedSizes, sizes);

/** `{dtype}` or `{fields}`. A null record has null fields, which cannot be uniform lists. */
function elements({ dtypes, recordDepth, nulls }) {
  const leaves = fc.constantFrom(...dtypes).map((dtype) => ({ dtype }));
  if (recordDepth === 0) return leaves;
  const field = fc
    .tuple(
      elements({ dtypes, recordDepth: recordDepth - 1, nulls }),
      fc.array(nulls ? raggedSizes : anySizes, { maxLength: 2 }),
    )
    .map(([element, shape]) => ({ ...element, shape }));
  const records = fc
    .dictionary(fc.constantFrom(...FIELD_NAMES), field, { maxKeys: 3, noNullPrototype: true })
    .map((fields) => ({ fields }));
  return fc.oneof(leaves, records);
}

/** Whole specs of rank 1 or more, whose first `uniformRank` axes are uniform. */
export function specs({
  minRank = 1,
  maxRank = 3,
  uniformRank = 1,
  dtypes = DTYPES,
  recordDepth = 2,
  nulls = true,
} = {}) {
  const shapes = whole(minRank, maxRank).chain((rank) =>
    fc.tuple(...Array.from({ length: rank }, (_, axis) => (axis < uniformRank ? sizes : anySizes))),
  );
  return fc
    .tuple(elements({ dtypes, recordDepth, nulls }), shapes)
    .map(([element, shape]) => ({ ...element, shape }));
}

/** Values of a spec. With `nulls`, any value, record or ragged list may be null. */
export function valuesOf(spec, { nulls = true } = {}) {
  const orNull = (values) => (nulls ? fc.option(values, { freq: 6 }) : values);
  if (spec.shape.length > 0) {
    const [size, ...shape] = spec.shape;
    const entries = valuesOf({ ...spec, shape }, { nulls });
    return size === null
      ? orNull(fc.array(entries, { maxLength: LONGEST }))
      : fc.array(entries, { minLength: size, maxLength: size });
  }
  if (!spec.fields) return orNull(SCALARS[spec.dtype]);
  const fields = Object.entries(spec.fields).map(([name, of]) => [name, valuesOf(of, { nulls })]);
  return orNull(fc.record(Object.fromEntries(fields), { noNullPrototype: true }));
}

/**
 * `{spec, value, nulls}`, ready for `fromPyval(value, {spec})`. Takes the options of `specs`. Half
 * of the values hold no null, since columns without nulls take other paths.
 */
export function typedValues(options = {}) {
  return fc
    .constantFrom(false, options.nulls ?? true)
    .chain((nulls) =>
      specs({ ...options, nulls }).chain((spec) =>
        valuesOf(spec, { nulls }).map((value) => ({ spec, value, nulls })),
      ),
    );
}
