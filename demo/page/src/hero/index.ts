import { codeBox } from '../shared/code.js';
import { el } from '../shared/dom.js';
import { paying, total } from './orders.js';
import source from './orders.ts?raw';

export function mount(root: HTMLElement): void {
  const box = codeBox(source, 'Running now, on this page');
  const results = `total: ${total}\npaying: ${paying}`;
  box.append(el('output', { 'aria-label': 'Results' }, results));
  root.append(box);
}
