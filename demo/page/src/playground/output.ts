// Draws one item of a run's output.

import { button, el } from '../shared/dom.js';
import type { Entry, Failure } from './messages.js';

/** How a printed tensor begins: its kind, dtype and shape. */
const TENSOR_HEADING = /(\b\w*Tensor(?:<\w+>)?\[[^\]]*\]) /;

function logView(text: string): HTMLElement {
  // The pattern's one group puts the headings at the odd places.
  const parts = text
    .split(TENSOR_HEADING)
    .map((part, place) => (place % 2 ? el('span', { class: 'run-type' }, `${part} `) : part));
  return el('div', { class: 'run-log' }, ...parts);
}

function failureView(failure: Failure, onLine: (line: number) => void): HTMLElement {
  const { name, code, line, message } = failure;
  const heading = el('div', {}, el('strong', {}, name), code && el('code', {}, code));
  if (line) heading.append(button(`Line ${line}`, () => onLine(line)));
  return el('div', { class: 'problem run-failure' }, heading, el('p', {}, message));
}

export function entryView(entry: Entry, onLine: (line: number) => void): HTMLElement {
  if (entry.kind === 'failure') return failureView(entry, onLine);
  return entry.kind === 'log' ? logView(entry.text) : el('p', { class: 'note' }, entry.text);
}
