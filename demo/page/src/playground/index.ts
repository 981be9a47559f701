// The playground: examples, an editor, and the output of the last run beside it.

import { copyButton } from '../shared/code.js';
import { button, el } from '../shared/dom.js';
import { createEditor } from './editor.js';
import { EXAMPLES } from './examples.js';
import type { Report } from './messages.js';
import { entryView } from './output.js';
import { Runner } from './runner.js';
import './playground.css';

const HINT =
  'Ctrl+Enter or ⌘+Enter runs the code. It is a whole module: paste it into your own project as it is.';

function pane(title: (Node | string)[], body: HTMLElement): HTMLElement {
  return el('div', { class: 'code run-pane' }, el('div', { class: 'code-title' }, ...title), body);
}

export function mount(root: HTMLElement): void {
  const status = el('span', { role: 'status' });
  const output = el('div', {
    class: 'run-output',
    role: 'region',
    'aria-label': 'Output',
    tabindex: 0,
  });
  const editor = createEditor(run);
  const runner = new Runner(show);
  const choices = EXAMPLES.map(({ title }, index) => button(title, () => choose(index)));
  /** Edits survive a look at another example. */
  const drafts = EXAMPLES.map(({ source }) => source);
  let chosen = 0;
  let lastError = '';

  function show(report: Report): void {
    if (report.kind === 'finished') {
      status.textContent = 'Finished';
    } else if (report.kind === 'failed') {
      status.textContent = `Failed: ${lastError}`;
      output.scrollTop = output.scrollHeight;
    } else {
      if (report.kind === 'failure') lastError = report.name;
      output.append(entryView(report, editor.selectLine));
    }
  }

  function run(): void {
    output.replaceChildren();
    status.textContent = 'Running…';
    runner.run(editor.read());
  }

  function stop(): void {
    runner.stop();
    status.textContent = 'Stopped';
  }

  function open(source: string): void {
    choices.forEach((choice, index) => choice.setAttribute('aria-pressed', `${index === chosen}`));
    editor.load(source);
    run();
  }

  function choose(index: number): void {
    drafts[chosen] = editor.read();
    chosen = index;
    open(drafts[index]);
  }

  const runButtons = el('div', {}, button('Run', run, { class: 'primary' }), button('Stop', stop));
  const reset = button('Reset', () => open(EXAMPLES[chosen].source));
  root.append(
    el('div', { class: 'run-examples', role: 'group', 'aria-label': 'Examples' }, ...choices),
    el(
      'div',
      { class: 'columns' },
      pane(
        [runButtons, el('div', {}, reset, copyButton(editor.read))],
        el('div', { class: 'run-editor' }, editor.element),
      ),
      pane(['Output', status], output),
    ),
    el('p', { class: 'note' }, HINT),
  );
  open(drafts[chosen]);
}
