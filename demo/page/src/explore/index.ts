import { codeBox } from '../shared/code.js';
import { button, el, problemBox } from '../shared/dom.js';
import './explore.css';
import { Loader, type Loaded, type Source } from './loader.js';
import code from './measure.ts?raw';
import { pictureOf } from './picture.js';
import { acceptFiles, SAMPLES, sourceControls } from './sources.js';
import { counted, sizeText } from './text.js';
import { treeOf } from './tree.js';

function descriptionOf({ name }: Source, { size, places, milliseconds }: Loaded): string {
  const fields = places.filter(({ path }) => typeof path.at(-1) === 'string').length;
  const time = `parsed in ${Math.ceil(milliseconds)} ms`;
  return `${name}: ${sizeText(size)}, ${counted(fields, 'field')}, ${time}`;
}

export async function mount(root: HTMLElement): Promise<void> {
  const loader = new Loader();
  const problem = problemBox();
  const sources = sourceControls(choose);
  const status = el('p', { class: 'explore-status', role: 'status' });
  const progress = el('progress', { 'aria-label': 'Progress' });
  const busy = el('div', { class: 'explore-line' }, progress, button('Cancel', cancel));
  const result = el('div', { class: 'stack' });
  let description = 'Nothing is loaded.';

  function rest(): void {
    busy.hidden = true;
    status.textContent = description;
  }

  function cancel(): void {
    loader.cancel();
    rest();
  }

  async function choose(source: Source): Promise<void> {
    const report = (step: string, fraction?: number) => {
      const text = `${step} ${source.name}…`;
      if (status.textContent !== text) status.textContent = text;
      if (fraction === undefined) progress.removeAttribute('value');
      else progress.value = fraction;
    };
    problem.clear();
    busy.hidden = false;
    report('Opening');
    try {
      const loaded = await loader.load(source, report);
      if (!loaded) return;
      const picture = pictureOf(loaded);
      const credit = source.credit ? [el('p', { class: 'note' }, source.credit)] : [];
      result.replaceChildren(treeOf(loaded, picture.draw), ...credit, picture.element);
      sources.markShown(source);
      description = descriptionOf(source, loaded);
    } catch (error) {
      const reason = (error as Error).message.replace(/^fromJSON: /, '');
      problem.show(`${source.name} could not be read: ${reason}`);
    }
    rest();
  }

  acceptFiles(root, choose);
  const state = el('div', { class: 'explore-line explore-state' }, status, busy);
  root.append(sources.element, problem.element, state, result, codeBox(code));
  await choose(SAMPLES[0]);
}
