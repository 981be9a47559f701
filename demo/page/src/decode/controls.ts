// The settings. Each method shows only its own.

import { el, field } from '../shared/dom.js';
import type { Method, Settings } from './types.js';

const SUGGESTIONS = ['he', 'the', 'who', 'what', 'how', 'we', 'yes', 'no', 'call', 'landlord'];

function slider(label: string, min: number, max: number, step: number, value: number) {
  const input = el('input', { type: 'range', min, max, step, value });
  const shown = el('b', { 'aria-hidden': 'true' }, input.value);
  input.addEventListener('input', () => (shown.textContent = input.value));
  return { input, element: field(el('span', {}, `${label} `, shown), input) };
}

/** Calls `onChange` at every change, and when the visitor asks to see the decode again. */
export function controls(onChange: () => void): { element: HTMLElement; read(): Settings } {
  const method = el(
    'select',
    {},
    el('option', { value: 'greedy' }, 'Greedy'),
    el('option', { value: 'sampled' }, 'Sampled'),
    el('option', { value: 'beam', selected: true }, 'Beam search'),
  );
  const start = el('input', {
    type: 'text',
    value: 'he',
    size: 12,
    maxlength: 40,
    list: 'decode-words',
    autocapitalize: 'none',
  });
  const seed = el('input', { type: 'number', value: 7, min: 0 });
  const temperature = slider('Temperature', 0.1, 2, 0.1, 0.9);
  const topP = slider('Top-p', 0.05, 1, 0.05, 0.9);
  const width = slider('Beam width', 1, 8, 1, 4);
  const penalty = slider('Length penalty', 0, 3, 0.1, 0.5);
  const sampling = el(
    'div',
    { class: 'group' },
    temperature.element,
    topP.element,
    field('Seed', seed),
  );
  const searching = el('div', { class: 'group' }, width.element, penalty.element);
  const element = el(
    'form',
    { class: 'controls', novalidate: true },
    field('Method', method),
    field('Start word', start),
    el('datalist', { id: 'decode-words' }, ...SUGGESTIONS.map((value) => el('option', { value }))),
    sampling,
    searching,
    el('button', { class: 'primary' }, 'Decode'),
  );

  function showGroups(): void {
    sampling.hidden = method.value !== 'sampled';
    searching.hidden = method.value !== 'beam';
  }
  showGroups();
  method.addEventListener('input', showGroups);
  // Half a word is not yet a mistake, so the start counts only once it is entered.
  start.addEventListener('change', onChange);
  element.addEventListener('input', ({ target }) => target === start || onChange());
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    onChange();
  });

  const read = () => ({
    method: method.value as Method,
    start: start.value,
    temperature: temperature.input.valueAsNumber,
    topP: topP.input.valueAsNumber,
    seed: Number(seed.value),
    beamWidth: width.input.valueAsNumber,
    lengthPenaltyWeight: penalty.input.valueAsNumber,
  });
  return { element, read };
}
