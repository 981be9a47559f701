// The benchmark's entry. README.md says how it measures and how to add a row.

import { parseArgs } from 'node:util';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: 'boolean', default: false } },
});

const isNamed = ['memory', 'scaling'].includes(positionals[0]);
const words = positionals.slice(isNamed ? 1 : 0).map((word) => word.toLowerCase());
const { run, format } = await import(`./${isNamed ? positionals[0] : 'harness'}/suite.mjs`);

const results = await run((name) => words.every((word) => name.toLowerCase().includes(word)));
if (results.length === 0) {
  console.error(`nothing is named like "${words.join(' ')}"`);
  process.exit(1);
}

const { describeMachine } = await import('./harness/report.mjs');
const machine = describeMachine();
console.log(
  flags.json ? JSON.stringify({ machine, results }, null, 2) : `${machine}\n${format(results)}`,
);
const failures = results.filter((result) => result.error);
for (const { name, error } of failures) console.error(`${name}: ${error}`);
process.exitCode = failures.length > 0 ? 1 : 0;
