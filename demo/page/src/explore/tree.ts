// The structure as nested lists. A row is built and measured only once it is opened to.

import { nameOf } from '../../../profile/format.mjs';
import type { Place } from '../../../profile/profile.mjs';
import { button, el } from '../shared/dom.js';
import { cellsOf } from './facts.js';
import type { Loaded } from './loader.js';
import { countText, shorten } from './text.js';

const PAGE_SIZE = 50;
/** Branches start open until this many rows are on show. */
const OPEN_ROWS = 80;

/** Places come parent first, each one step deeper than its parent. */
function childrenOf(places: Place[]): number[][] {
  const children = places.map((): number[] => []);
  const ancestors: number[] = [];
  places.forEach(({ path }, index) => {
    ancestors[path.length] = index;
    if (path.length) children[ancestors[path.length - 1]].push(index);
  });
  return children;
}

export function treeOf(loaded: Loaded, draw: (index: number) => void): HTMLElement {
  const { places, ragged, reader } = loaded;
  const children = childrenOf(places);
  let rowsBuilt = 0;

  /** A record of single values starts closed, or it would push the columns out of sight. */
  function isHeader(index: number): boolean {
    const { type, path } = places[index];
    const isSingle = type === 'record' && path.length > 0 && !path.includes(null);
    return isSingle && children[index].every((child) => children[child].length === 0);
  }

  function addPage(list: HTMLElement, indices: number[]): HTMLElement {
    const page = indices.slice(0, PAGE_SIZE);
    const rest = indices.slice(PAGE_SIZE);
    rowsBuilt += page.length;
    const items = page.map(itemOf);
    list.append(...items);
    if (rest.length) {
      const showMore = () => {
        more.remove();
        addPage(list, rest).focus();
      };
      const text = `Show more fields (${countText(rest.length)} left)`;
      const more = el('li', { class: 'explore-more' }, button(text, showMore));
      list.append(more);
    }
    return items[0];
  }

  function branchOf(index: number, label: string) {
    const list = el('ul');
    const setOpen = (open: boolean) => {
      if (open && !list.firstChild) addPage(list, children[index]);
      list.hidden = !open;
      toggle.setAttribute('aria-expanded', String(open));
    };
    const toggle = button(label, () => setOpen(Boolean(list.hidden)));
    setOpen(rowsBuilt < OPEN_ROWS && !isHeader(index));
    return { toggle, list };
  }

  function itemOf(index: number): HTMLElement {
    const place = places[index];
    const path = shorten(nameOf(place.path));
    const label = place.path.at(-1) === null ? 'each item' : shorten(nameOf(place.path.slice(-1)));
    const row = el('div', { class: 'explore-row', 'data-path': path, 'data-waiting': true });
    row.style.setProperty('--depth', String(Math.min(place.path.length, 8)));
    reader
      .summarize(index)
      .then((summary) => row.append(...cellsOf(place, summary)))
      .catch((error: Error) => row.append(el('p', { class: 'problem' }, error.message)))
      .finally(() => row.removeAttribute('data-waiting'));

    const branch = children[index].length ? branchOf(index, label) : null;
    const drawing = { class: 'explore-draw', 'aria-label': `Draw ${path}` };
    row.append(
      el(
        'div',
        { class: 'explore-name', title: path },
        branch?.toggle ?? el('span', {}, label),
        ragged[index] && button('Draw', () => draw(index), drawing),
      ),
    );
    return el('li', { tabindex: -1 }, row, branch?.list);
  }

  const region = { class: 'explore-tree', role: 'region', 'aria-label': 'Structure', tabindex: 0 };
  return el('div', region, el('ul', {}, itemOf(0)));
}
