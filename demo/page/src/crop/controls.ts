// The size, seed and padding controls.

import { button, el, field } from '../shared/dom.js';

/** Sliders reach past the picture, so that padding has something to do. */
const REACH = 1.25;
const FIRST_SHARE = 0.3;

function slider(name: string) {
  const input = el('input', { type: 'range', min: 1, 'aria-label': name });
  const label = el('span');
  return {
    element: field(label, input),
    read(): number {
      label.textContent = `${name}: ${input.value} px`;
      return input.valueAsNumber;
    },
    reset(value: number, pictureLength: number): void {
      input.max = String(Math.ceil(pictureLength * REACH));
      input.valueAsNumber = value;
    },
  };
}

export function cropControls(onChange: () => void) {
  const width = slider('Width');
  const height = slider('Height');
  const seed = el('input', { type: 'number', value: 7, step: 1 });
  const pad = el('input', { type: 'checkbox' });
  const next = button('Next seed', () => {
    seed.stepUp();
    onChange();
  });
  const element = el(
    'div',
    { class: 'controls' },
    width.element,
    height.element,
    field('Seed', seed),
    next,
    el('label', { class: 'crop-pad' }, pad, 'Pad if too large'),
  );
  element.addEventListener('input', onChange);

  return {
    element,
    read: () => ({
      width: width.read(),
      height: height.read(),
      seed: Number(seed.value),
      pad: pad.checked,
    }),
    fit(picture: ImageData): void {
      const side = Math.ceil(Math.min(picture.width, picture.height) * FIRST_SHARE);
      width.reset(side, picture.width);
      height.reset(side, picture.height);
    },
  };
}
