// The benchmark's entry. README.md says how it measures and how to add a row.

import { parseArgs } from 'node:util';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: 'boolean', default: false } },
});

const isNamed = ['memory', 'scaling', 'startup'].includes(positionals[0]);
const words = positionals.slice(isNamed ? 1 : 0).map((word) => word.toLowerCase());
const { run, format } = await import(`./${isNamed ? positionals[0] : 'harness'}/suite.mjs`);

const results = await run((name) => words.every((word) => name.toLowerCase().includes(word)));
if (results.length === 0) {
  console.error(`nothing is named like "${words.join(' ')}"`);
  process.exit(1);
}

// A whole run also reports the download and the time to the first op.
const startup = positionals.length === 0 ? await import('./startup/suite.mjs') : undefined;
const started = startup?.run();

const { describeMachine } = await import('./harness/report.mjs');
const machine = describeMachine();
const text = [machine, format(results), startup?.format(started)].filter(Boolean).join('\n');
console.log(flags.json ? JSON.stringify({ machine, results, startup: started }, null, 2) : text);
const failures = [...results, ...(started ?? [])].filter((result) => result.error);
for (const { name, error } of failures) console.error(`${name}: ${error}`);
process.exitCode = failures.length > 0 ? 1 : 0;
