// Runs one program as a module, and reports what it logs and throws.

import * as dk from 'deckle';
import type { Entry, Failure, Program, Report } from './messages.js';
import { clip, print } from './print.js';

const MAX_ENTRIES = 200;
const CONSOLE_METHODS = ['log', 'info', 'debug', 'warn', 'error', 'dir', 'table'] as const;
const LIBRARY_KEY = 'deckle.playground';

let programUrl = '';
let entries = 0;

const send = (report: Report) => postMessage(report);

/** The cap is kept on this side, since a flood of messages alone would freeze the page. */
function write(makeEntry: () => Entry): void {
  entries++;
  if (entries <= MAX_ENTRIES) send(makeEntry());
  if (entries === MAX_ENTRIES + 1) {
    send({ kind: 'notice', text: `Only the first ${MAX_ENTRIES} messages are shown.` });
  }
}

function moduleUrl(source: string): string {
  return URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
}

/** A module with the exports of the deckle that is bundled into this worker. */
function libraryUrl(): string {
  Object.assign(globalThis, { [Symbol.for(LIBRARY_KEY)]: dk });
  const names = Object.keys(dk).join(', ');
  return moduleUrl(`export const { ${names} } = globalThis[Symbol.for('${LIBRARY_KEY}')];`);
}

/** The innermost line of the program in the stack, which is where it called into deckle. */
function lineOf(error: Error): number | undefined {
  const place = String(error.stack).split(`${programUrl}:`)[1];
  if (place) return parseInt(place, 10);
  // Firefox places a syntax error with properties of its own.
  const { fileName, lineNumber } = error as { fileName?: string; lineNumber?: number };
  return fileName === programUrl ? lineNumber : undefined;
}

function describe(error: unknown, fallbackLine?: number): Failure {
  if (!(error instanceof Error)) {
    return { kind: 'failure', name: 'Uncaught', message: print([error]) };
  }
  return {
    kind: 'failure',
    name: error.name,
    message: clip(error.message.replace(/blob:[^\s'"]+/g, 'deckle')),
    code: error instanceof dk.DeckleError ? error.code : undefined,
    line: lineOf(error) ?? fallbackLine,
  };
}

function onUncaught(event: ErrorEvent): void {
  event.preventDefault();
  write(() => describe(event.error, event.filename === programUrl ? event.lineno : undefined));
}

async function run(program: Program): Promise<void> {
  programUrl = moduleUrl(program.join(libraryUrl()));
  try {
    await import(/* @vite-ignore */ programUrl);
    send({ kind: 'finished' });
  } catch (error) {
    // The error that ends the run shows even after a flood.
    entries = Math.min(entries, MAX_ENTRIES - 1);
    // Chromium tells the line of a syntax error only to a listener for uncaught errors.
    reportError(error);
    send({ kind: 'failed' });
  }
}

for (const method of CONSOLE_METHODS) {
  console[method] = (...values: unknown[]) => write(() => ({ kind: 'log', text: print(values) }));
}
addEventListener('error', onUncaught);
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  write(() => describe(event.reason));
});
addEventListener('message', (event: MessageEvent<Program>) => run(event.data), { once: true });
