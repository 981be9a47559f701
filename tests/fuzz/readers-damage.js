// JSON and JSON Lines files with a few edits, and options to read them with.

import fc from 'fast-check';

const NUMBERS = ['0', '-0', '7', '-1.5', '255', '1e3', '1E-400', '1e999', '9007199254740993'];
const STRINGS = ['""', '"x"', '"é😀"', '"\\ud800"', '"\\n\\\\"', '"2020-01-02T03:04:05Z"', '"12"'];
const KEYS = ['"a"', '"b"', '"\\u0061"', '""', '"__proto__"', '"0"', '"\\u001b[2J"'];
const PIECES = [
  ...'[]{},:"\\-+.e09 \t\r\n\0\ufeff\u2028\ud800',
  ...['null', 'NaN', '//', '\\u', '[]', '{}', '"a":', '9'.repeat(19), '['.repeat(300)],
];

const few = (items) => fc.array(items, { maxLength: 4 });
const listOf = (items) => few(items).map((texts) => `[${texts.join(', ')}]`);
const recordOf = (items) =>
  few(fc.tuple(fc.constantFrom(...KEYS), items)).map(
    (pairs) => `{${pairs.map((pair) => pair.join(': ')).join(',')}}`,
  );

function values(depth) {
  const numbers = fc.constantFrom(...NUMBERS);
  const scalars = fc.oneof(numbers, fc.constantFrom(...STRINGS, 'true', 'false', 'null'));
  if (depth === 0) return scalars;
  const inner = values(depth - 1);
  return fc.oneof(scalars, listOf(numbers), listOf(inner), recordOf(inner));
}

const rows = fc.oneof(few(values(3)), few(recordOf(values(1))), few(values(0)));
const texts = fc.oneof(
  rows.map((lines) => `[${lines.join(',\n')}]`),
  fc.tuple(rows, fc.constantFrom('\n', '\r\n', '\n\n')).map(([lines, end]) => lines.join(end)),
  fc.json({ maxDepth: 3 }),
);

/** Up to three edits of `items`, each of which cuts a few and may put one of `pieces` there. */
function edited(items, pieces) {
  const edit = fc.tuple(
    fc.nat(),
    fc.constantFrom(0, 0, 1, 2, 9),
    fc.array(pieces, { maxLength: 1 }),
  );
  return fc
    .tuple(items, fc.array(edit, { maxLength: 3 }))
    .map(([whole, edits]) =>
      edits.reduce(
        (parts, [at, cut, added]) => parts.toSpliced(at % (parts.length + 1), cut, ...added),
        Array.from(whole),
      ),
    );
}

export const damagedTexts = edited(texts, fc.constantFrom(...PIECES)).map((all) => all.join(''));

const encodings = fc.constantFrom(
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
);
const files = fc.tuple(encodings, texts).map(([encode, text]) => encode(text));

export const damagedBytes = edited(files, fc.nat(255)).map((bytes) => Buffer.from(bytes));

const dtypes = fc.constantFrom(
  ...['bool', 'uint8', 'int32', 'int64', 'uint64', 'float32', 'float64'],
  ...['string', 'timestamp', 'variant'],
);
const shapes = fc.array(fc.constantFrom(null, null, 0, 1, 2), { maxLength: 2 });
const leafSpecs = fc.oneof(dtypes, fc.record({ dtype: dtypes, shape: shapes }));
const partOf = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });

export const readingOptions = partOf({
  spec: fc.oneof(leafSpecs, fc.record({ fields: partOf({ a: leafSpecs, b: leafSpecs }) })),
  select: fc.constantFrom(undefined, undefined, ['a'], ['b', ['a', 'b']]),
  strict: fc.constantFrom(false, false, true),
});
