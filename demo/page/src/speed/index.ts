import { codeBox } from '../shared/code.js';
import { button, el, problemBox } from '../shared/dom.js';
import { timingChart } from './chart.js';
import source from './ops.ts?raw';
import './speed.css';
import { timingTable, verdict } from './table.js';
import { taskIds, type Timings } from './tasks.js';
import type { Report } from './worker.js';

const METHOD = [
  'All three get the same values, and must give the same results before they are timed.',
  'They warm up, then take turns on one thread of a worker. The median batch counts.',
  'Inputs are loaded beforehand. Each call includes reading its result into a typed array.',
  'TF.js is fetched only when you start. It has no ragged sum, so it runs sparseSegmentSum.',
];

function summary(timings: Timings): string {
  const outcomes = [...timings.values()].map((timing) => verdict(timing).outcome);
  const counts = ['faster', 'level', 'slower'].map(
    (outcome) => `${outcome} in ${outcomes.filter((other) => other === outcome).length}`,
  );
  return `Done, and all results agree. deckle is ${counts.join(', ')}.`;
}

export function mount(root: HTMLElement): void {
  const timings: Timings = new Map();
  const problem = problemBox();
  const start = button('Run the timings', run, { class: 'primary' });
  const progress = el('progress', { max: taskIds.length, 'aria-label': 'Ops timed', hidden: true });
  const status = el('p', { class: 'note', role: 'status' }, 'It takes a few seconds.');
  const table = el('div', { class: 'card' });
  const chart = el('div', { class: 'speed-chart' });
  const method = el('ul', { class: 'speed-method' }, ...METHOD.map((text) => el('li', {}, text)));
  const heading = el('h3');
  let worker: Worker | undefined;

  function draw(): void {
    const timed = timings.size > 0;
    table.replaceChildren(timingTable(timings));
    heading.textContent = timed ? 'Shorter is faster (a scale for each op)' : 'How it is timed';
    chart.replaceChildren(timed ? timingChart(timings, chart.clientWidth) : method);
  }

  function finish(message: string): void {
    worker?.terminate();
    worker = undefined;
    start.removeAttribute('aria-disabled');
    progress.hidden = true;
    status.textContent = message;
  }

  function receive(report: Report): void {
    if ('problem' in report) {
      problem.show(report.problem);
      finish('Stopped.');
      return;
    }
    timings.set(report.task, report.timing);
    progress.value = timings.size;
    draw();
    if (timings.size === taskIds.length) finish(summary(timings));
  }

  function run(): void {
    if (worker) return;
    timings.clear();
    problem.clear();
    draw();
    // A truly disabled button would lose the keyboard's focus.
    start.setAttribute('aria-disabled', 'true');
    progress.value = 0;
    progress.hidden = false;
    status.textContent = 'Timing…';
    worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = (event: MessageEvent<Report>) => receive(event.data);
    worker.onerror = (event) => receive({ problem: event.message || 'The worker did not load.' });
  }

  root.append(
    el('div', { class: 'card controls speed-bar' }, start, progress, status),
    problem.element,
    el('div', { class: 'columns' }, table, el('div', { class: 'card stack' }, heading, chart)),
    codeBox(source),
  );
  draw();
  addEventListener('resize', draw);
}
