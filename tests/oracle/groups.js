/** The files of cases/ that the suite replays. */
export const GROUPS = [
  'pyval',
  'reduce',
  'reduce-ragged',
  'array',
  'math',
  'ragged',
  'structured',
  'random',
];
