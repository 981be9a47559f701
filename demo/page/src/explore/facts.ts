// The cells of one row of the tree.

import { statisticText } from '../../../profile/format.mjs';
import type { Place } from '../../../profile/profile.mjs';
import { el } from '../shared/dom.js';
import { histogramChart, topValuesChart } from './charts.js';
import type { Summary } from './summary.js';
import { countText } from './text.js';

function fact(name: string, text: string): HTMLElement {
  return el('span', {}, `${name} `, el('b', { 'data-fact': name }, text));
}

export function cellsOf(place: Place, { shape, histogram, top, dates }: Summary): HTMLElement[] {
  const { type, count, nulls } = place;
  const valueText = (value: number) => statisticText(dates ? new Date(value) : value);
  const facts: HTMLElement[] = [];
  if (histogram) {
    const { median, nans, infinities } = histogram;
    const range = dates ?? place;
    const [min, mean, max] = [range.min, range.mean, range.max].map(statisticText);
    if (range.min?.valueOf() === range.max?.valueOf())
      facts.push(fact(type === 'list' ? 'length' : 'always', min));
    else {
      facts.push(fact(type === 'list' ? 'shortest' : 'min', min));
      facts.push(fact(type === 'list' ? 'longest' : 'max', max), fact('mean', mean));
      const name = nans || infinities ? 'finite median' : 'median';
      if (median !== null) facts.push(fact(name, valueText(median)));
    }
    if (nans) facts.push(fact('NaN', countText(nans)));
    if (infinities) facts.push(fact('infinite', countText(infinities)));
  }
  if (top) facts.push(fact('distinct', countText(top.distinct)));
  const remark = count === 0 ? 'no values' : type === 'variant' && 'values of mixed kinds';

  return [
    el(
      'div',
      { class: 'explore-type' },
      el('span', { 'data-type': type }, dates ? 'string (dates)' : type),
      el('code', { 'data-fact': 'shape' }, `[${shape.map(String).join(', ')}]`),
    ),
    el(
      'div',
      { class: 'explore-facts' },
      fact('count', countText(count)),
      nulls > 0 && fact('nulls', countText(nulls)),
    ),
    el('div', { class: 'explore-facts' }, remark, ...facts),
    el(
      'div',
      { class: 'explore-chart' },
      count > 1 &&
        histogram &&
        histogram.bins.length > 0 &&
        histogramChart(histogram.bins, valueText),
      top && topValuesChart(top, count),
    ),
  ];
}
