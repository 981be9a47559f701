// The sections of the reference. A name goes to the first one that lists its file or folder in js/.

/** @type {{ title: string, sources: string[], intro?: string }[]} */
export const FAMILIES = [
  {
    title: 'Values in',
    sources: ['ops/create', 'ops/json', 'values/spec'],
  },
  {
    title: 'Tensors',
    sources: [
      'tensors/tensor',
      'tensors/ragged',
      'tensors/structured',
      'tensors/base',
      'tensors/updates',
      'ops/rows',
    ],
    intro:
      'The kind of a result follows its structure: records give a `StructuredTensor`, a ragged ' +
      'dimension a `RaggedTensor`, and anything else a `Tensor`. Beside the members below, ' +
      'each has the functions of this page that are marked as methods.',
  },
  {
    title: 'Dtypes and nulls',
    sources: ['ops/values', 'ops/narrow', 'core/dtype'],
  },
  {
    title: 'Reductions',
    sources: ['ops/reduce'],
    intro:
      'They take dense, ragged and labeled tensors, and skip nulls. A result has the dtype of ' +
      'the input unless its entry says otherwise.',
  },
  {
    title: 'Structure ops',
    sources: ['ops/structure'],
    intro: 'They take dense, ragged and structured tensors wherever that makes sense.',
  },
  {
    title: 'Elementwise ops',
    sources: ['ops/elementwise'],
    intro:
      'Operands broadcast, `[n, null]` against `[n, 1]` too, and nulls propagate. Dtypes promote ' +
      'as in NumPy 2, except that a float beside an integer or a bool keeps its dtype. A plain ' +
      'number or array takes the dtype of the tensor beside it, if it fits.',
  },
  {
    title: 'Softmax and matrices',
    sources: ['ops/softmax', 'ops/matmul'],
  },
  {
    title: 'Order and groups',
    sources: ['ops/order', 'ops/group'],
  },
  {
    title: 'Padded batches',
    sources: ['ops/padding'],
  },
  {
    title: 'Checks',
    sources: ['ops/checks', 'tensors/tensor-shape'],
    intro: 'A check that fails throws `ASSERTION_FAILED`, with the first offending places.',
  },
  {
    title: 'Crops and random numbers',
    sources: ['ops/crop', 'ops/random', 'ops/seed'],
    intro: "With a seed, a draw equals that of TensorFlow's stateless op on one thread.",
  },
  {
    title: 'Tensor arrays',
    sources: ['array'],
  },
  {
    title: 'Labeled tensors',
    sources: ['labeled'],
  },
  {
    title: 'Decoding',
    sources: ['decode'],
  },
  {
    title: 'Workers and storage',
    sources: ['transfer'],
    intro: '[The stored format](stored-format.md) describes what a cloneable holds.',
  },
  {
    title: 'Apache Arrow',
    sources: ['arrow'],
    intro: "Import these from `'deckle/arrow'`, which needs the `apache-arrow` package.",
  },
  {
    title: 'Releasing memory',
    sources: ['ops/memory'],
    intro: 'Nothing needs disposing. Releasing a large result at once saves a copy of it.',
  },
  {
    title: 'Errors',
    sources: ['core/errors'],
  },
  {
    title: 'Common types',
    sources: ['tensors/types', 'core/column'],
  },
];
