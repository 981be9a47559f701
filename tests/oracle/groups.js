/** The files of cases/ that the suite replays. */
export const GROUPS = [
  // Values in and out
  'pyval',
  // Reductions
  'reduce',
  'reduce-ragged',
];
