// Fills each panel from the folder of its name. One that fails says why, and the others go on.

import { problemBox } from './shared/dom.js';

interface Panel {
  mount(root: HTMLElement): void | Promise<void>;
}

const panels = import.meta.glob<Panel>('./*/index.ts');

async function mountPanel(root: HTMLElement): Promise<void> {
  try {
    const panel = await panels[`./${root.dataset.panel}/index.ts`]();
    await panel.mount(root);
    root.dataset.ready = 'true';
  } catch (error) {
    const problem = problemBox();
    root.replaceChildren(problem.element);
    problem.show(error);
  }
}

document.querySelectorAll<HTMLElement>('[data-panel]').forEach(mountPanel);
