// What `npm start` runs: profiles a JSON or JSON Lines file.

import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap, parseArgs } from 'node:util';
import * as dk from 'deckle';
import { escapeControls, jsonOf, nameOf } from './format.mjs';
import { profile } from './profile.mjs';
import { tableOf } from './table.mjs';

const SAMPLE = new URL('../../node_modules/vega-datasets/data/earthquakes.json', import.meta.url);
const SAMPLE_NAME = 'earthquakes.json (USGS, from vega-datasets)';

const LEGEND = `[] is each item of a list. For a list, min, mean and max are of its length.
count leaves out nulls, which include missing keys and the fields of null records.`;

const HELP = `Usage: npm start -- [FILE] [--json] [--lines]

Prints the structure of a JSON or JSON Lines file, and the count, nulls, min, mean and max of
each field. FILE may be - for standard input. The default is
${SAMPLE_NAME}.

  --json      print {file, spec, fields} as JSON, with every digit
  --lines     read JSON Lines, even if there is only one line
  -h, --help  print this

${LEGEND}
A bool counts as 0 or 1. A variant is a field that holds values of different kinds.`;

/** @param {unknown} error */
function reasonOf(error) {
  const { errno, message } = /** @type {NodeJS.ErrnoException} */ (error);
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message.replace(/^fromJSON: /, '');
}

/** @param {string | undefined} file */
function titleOf(file) {
  return file === '-' ? 'standard input' : (file ?? SAMPLE_NAME);
}

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      lines: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (positionals.length > 1) throw new Error(`expected one file, but got ${positionals.length}`);
  return { ...values, file: positionals.at(0) };
}

/** @param {ReturnType<typeof readArguments>} options */
async function report({ file, json, lines }) {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file ?? SAMPLE));
  const { spec, places } = profile(dk.fromJSON(bytes, { lines }));
  if (json) {
    const fields = places.map((place) => ({ name: nameOf(place.path), ...place }));
    return jsonOf({ file: file ?? 'earthquakes.json', spec, fields });
  }
  return [escapeControls(titleOf(file)), tableOf(places), LEGEND].join('\n\n');
}

/**
 * @param {string} message
 * @param {number} exitCode
 */
function complain(message, exitCode) {
  console.error(escapeControls(message));
  process.exitCode = exitCode;
}

async function main() {
  let options;
  try {
    options = readArguments();
  } catch (error) {
    return complain(`${reasonOf(error).split('. ')[0]}; see --help`, 2);
  }
  try {
    console.log(options.help ? HELP : await report(options));
  } catch (error) {
    complain(`${titleOf(options.file)}: ${reasonOf(error)}`, 1);
  }
}

await main();
