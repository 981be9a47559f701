// Draws the windows on the picture, and the crops beside it.

import { el } from '../shared/dom.js';
import { paint } from './picture.js';

export interface Crop {
  pixels: ImageData;
  top: number;
  left: number;
}

const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;
const badge = (index: number) => el('span', { class: 'crop-number' }, String(index + 1));
const colour = (index: number) => `--window: hsl(${45 + index * 60} 95% 74%)`;

function tile({ pixels, top, left }: Crop, index: number): HTMLElement {
  return el(
    'li',
    { style: colour(index) },
    paint(el('canvas', { role: 'img', 'aria-label': `Crop ${index + 1}` }), pixels),
    el('p', { class: 'note' }, badge(index), el('span', {}, `y ${top}, x ${left}`)),
  );
}

export function cropView() {
  const canvas = el('canvas');
  const label = 'The picture, with a numbered window for each crop';
  const stage = el('div', { class: 'crop-stage', role: 'img', 'aria-label': label });
  const grid = el('ol', { class: 'crop-grid', 'aria-label': 'Crops' });

  function show(picture: ImageData, crops: Crop[]): void {
    const width = Math.max(picture.width, ...crops.map((crop) => crop.pixels.width));
    const height = Math.max(picture.height, ...crops.map((crop) => crop.pixels.height));
    stage.style.setProperty('--ratio', String(width / height));
    paint(canvas, picture).style.width = percent(picture.width, width);

    const windows = crops.map(({ pixels, top, left }, index) => {
      const frame = el('div', { class: 'crop-window', style: colour(index) }, badge(index));
      frame.style.top = percent(top, height);
      frame.style.left = percent(left, width);
      frame.style.width = percent(pixels.width, width);
      frame.style.height = percent(pixels.height, height);
      return frame;
    });
    stage.replaceChildren(canvas, ...windows);
    grid.replaceChildren(...crops.map(tile));
  }

  return { stage, grid, show };
}
