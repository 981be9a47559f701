// One group of bars for each task, scaled to that task's slowest contender.

import * as Plot from '@observablehq/plot';
import { milliseconds } from './table.js';
import { CONTENDERS, contenderIds, TASKS, taskIds, type Timings } from './tasks.js';

const COLOURS = { deckle: 'var(--accent)', tfjs: 'var(--second)', plain: 'var(--third)' };

export function timingChart(timings: Timings, width: number): Element {
  const bars = [...timings].flatMap(([task, timing]) =>
    contenderIds.map((id) => ({
      task: TASKS[task].name,
      id,
      share: timing[id] / Math.max(...Object.values(timing)),
      label: `${CONTENDERS[id]} ${milliseconds(timing[id])}`,
    })),
  );
  const place = { fy: 'task', y: 'id', x: 'share' };
  const chart = Plot.plot({
    width,
    height: 420,
    marginLeft: 104,
    marginRight: 108,
    style: { fontSize: '12px' },
    x: { axis: null, domain: [0, 1] },
    y: { axis: null, domain: contenderIds },
    fy: { label: null, domain: taskIds.map((task) => TASKS[task].name), padding: 0.22 },
    color: { domain: contenderIds, range: contenderIds.map((id) => COLOURS[id]) },
    marks: [
      Plot.barX(bars, { ...place, fill: 'id', rx: 2 }),
      Plot.text(bars, { ...place, text: 'label', textAnchor: 'start', dx: 5, fontSize: 11 }),
    ],
  });
  // Plot labels plain groups, which ARIA forbids.
  for (const group of chart.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  chart.setAttribute('role', 'img');
  chart.setAttribute('aria-label', 'Bar chart of the times in the table');
  return chart;
}
