import * as dk from 'deckle';
import { codeBox } from '../shared/code.js';
import { button, el, problemBox } from '../shared/dom.js';
import sampleUrl from './coffee.jpg?url';
import { cropControls } from './controls.js';
import './crop.css';
import { cut } from './cut.js';
import source from './cut.ts?raw';
import { readPicture } from './picture.js';
import { cropView, type Crop } from './view.js';

const CROP_COUNT = 6;
const SAMPLE_CREDIT = 'Photograph by Rachel Michetti, courtesy of Pikolo Espresso Bar (CC0)';

function filePicker(onFile: (file: File) => void): HTMLElement[] {
  const input = el('input', { type: 'file', accept: 'image/*', hidden: true });
  input.addEventListener('change', () => {
    if (input.files?.length) onFile(input.files[0]);
    input.value = '';
  });
  return [button('Pick or drop a picture', () => input.click(), { class: 'primary' }), input];
}

function acceptDrops(target: HTMLElement, onFile: (file: File) => void): void {
  target.addEventListener('dragover', (event) => event.preventDefault());
  target.addEventListener('drop', (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) onFile(file);
  });
}

export async function mount(root: HTMLElement): Promise<void> {
  const problem = problemBox();
  const controls = cropControls(update);
  const view = cropView();
  const caption = el('p', { class: 'note crop-caption' });
  const status = el('p', { class: 'note', role: 'status' });
  let current: { picture: ImageData; image: dk.Tensor } | undefined;
  let latestLoad = 0;

  function update(): void {
    if (!current) return;
    const { picture, image } = current;
    const { width, height, seed, pad } = controls.read();
    try {
      const crops = Array.from({ length: CROP_COUNT }, (_, index): Crop => {
        const { pixels, top, left } = cut(image, [height, width, 4], [seed, index + 1], pad);
        return { pixels: new ImageData(new Uint8ClampedArray(pixels), width, height), top, left };
      });
      view.show(picture, crops);
      status.textContent = `Crops of ${width} × ${height}, with seeds [${seed}, 1] to [${seed}, ${CROP_COUNT}]`;
      problem.clear();
    } catch (error) {
      view.show(picture, []);
      status.textContent = 'No crops. Choose a size that fits or padding, and a whole seed.';
      problem.show(error);
    }
  }

  async function load(file: Blob, name: string): Promise<void> {
    const thisLoad = ++latestLoad;
    try {
      const { pixels, scaledDown } = await readPicture(file, name);
      if (thisLoad !== latestLoad) return;
      current = { picture: pixels, image: dk.tensor(pixels) };
      const size = `${pixels.width} × ${pixels.height}`;
      caption.textContent = `${name}, ${scaledDown ? 'scaled down to ' : ''}${size}`;
      controls.fit(pixels);
      update();
    } catch (error) {
      problem.show(error);
    }
  }

  const sample = await (await fetch(sampleUrl)).blob();
  const loadSample = () => load(sample, SAMPLE_CREDIT);
  const loadFile = (file: File) => load(file, file.name);
  const sources = el(
    'div',
    { class: 'controls' },
    ...filePicker(loadFile),
    button('Sample', loadSample),
  );
  acceptDrops(root, loadFile);
  root.append(
    el('div', { class: 'card controls crop-bar' }, controls.element, sources),
    problem.element,
    el(
      'div',
      { class: 'columns' },
      el('div', { class: 'card crop-card' }, view.stage, caption),
      el('div', { class: 'card crop-card' }, view.grid, status),
    ),
    codeBox(source),
  );
  await loadSample();
}
