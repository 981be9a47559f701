// Shows the source that a panel runs, ready to copy.

import { classHighlighter, highlightCode } from '@lezer/highlight';
import { parser } from '@lezer/javascript';
import { button, el } from './dom.js';

const LABEL_MS = 1500;

function highlighted(source: string): HTMLElement {
  const code = el('code');
  highlightCode(
    source,
    parser.configure({ dialect: 'ts' }).parse(source),
    classHighlighter,
    (text, classes) => code.append(classes ? el('span', { class: classes }, text) : text),
    () => code.append('\n'),
  );
  return code;
}

/** A button that copies what `read` gives at that moment. */
export function copyButton(read: () => string): HTMLButtonElement {
  const copy = button('Copy', async () => {
    try {
      await navigator.clipboard.writeText(read());
      copy.textContent = 'Copied';
    } catch {
      copy.textContent = 'Select the code to copy it';
    }
    setTimeout(() => (copy.textContent = 'Copy'), LABEL_MS);
  });
  return copy;
}

/** Give it a module imported with `?raw`, so that what is shown is what runs. */
export function codeBox(source: string, title = 'The code that runs'): HTMLElement {
  return el(
    'div',
    { class: 'code' },
    el(
      'div',
      { class: 'code-title' },
      title,
      copyButton(() => source),
    ),
    el('pre', { tabindex: 0 }, highlighted(source.trimEnd())),
  );
}
