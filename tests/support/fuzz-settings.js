/** The quick settings of CI, unless FUZZ_SEED or FUZZ_RUNS asks for another or a longer run. */
export function fuzzSettings({ seed, numRuns }) {
  const { FUZZ_SEED, FUZZ_RUNS } = process.env;
  return { seed: Number(FUZZ_SEED || seed), numRuns: Number(FUZZ_RUNS || numRuns) };
}
