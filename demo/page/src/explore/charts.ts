// The small charts in the tree's rows.

import * as Plot from '@observablehq/plot';
import { el } from '../shared/dom.js';
import type { Bin, TopValues } from './summary.js';
import { countText } from './text.js';

/** A bin that holds anything is at least this part of the tallest, so that outliers show. */
const LOWEST_BAR = 0.05;

export function histogramChart(bins: Bin[], edgeText: (edge: number) => string): HTMLElement {
  const tallest = Math.max(...bins.map(({ count }) => count));
  const titleOf = ({ from, to, count }: Bin, at: number) => {
    const upTo = at === bins.length - 1 ? 'to' : 'to under';
    const range = from === to ? edgeText(from) : `${edgeText(from)} ${upTo} ${edgeText(to)}`;
    return `${range}: ${countText(count)}`;
  };
  const bars = Plot.barY(bins, {
    x: (_, at) => at,
    y: ({ count }: Bin) => count && Math.max(count / tallest, LOWEST_BAR),
    title: titleOf,
  });
  const width = Math.min(240, bins.length * 24);
  const chart = Plot.plot({ width, height: 34, margin: 0, axis: null, marks: [bars] });
  chart.setAttribute('aria-hidden', 'true');
  chart.querySelectorAll('[aria-label]').forEach((group) => group.removeAttribute('aria-label'));
  const label = `Histogram. ${bins.map(titleOf).join('; ')}`;
  return el('div', { class: 'explore-histogram', role: 'img', 'aria-label': label }, chart);
}

export function topValuesChart({ values }: TopValues, total: number): HTMLElement {
  const items = values.map(({ text, count }) =>
    el(
      'li',
      { style: `--share: ${(100 * count) / total}%` },
      el('span', { title: text }, text),
      el('span', {}, countText(count)),
    ),
  );
  return el('ol', { class: 'explore-top', 'aria-label': 'Commonest values' }, ...items);
}
