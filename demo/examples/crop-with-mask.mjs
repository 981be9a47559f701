// Cuts one random window from an image and its mask, and writes both as PNG files.
// Usage: node demo/examples/crop-with-mask.mjs [folder]
// Image: the icon of the GIMP project (gimp.org), from the vega-datasets package.

import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as dk from 'deckle';
import { PNG } from 'pngjs';

const file = new URL('../data/gimp.png', import.meta.resolve('vega-datasets'));
const { width, height, data } = PNG.sync.read(readFileSync(file));
const image = dk.tensor(data, { shape: [height, width, 4] });

// White where the icon is opaque. The mask has no channel axis.
const mask = image.gather(3, { axis: 2 }).greater(127).cast('uint8').multiply(255);

// TensorFlow's stateless_random_crop cuts the same window with this seed.
const seed = [7, 42];
const crops = {
  image: image.randomCrop([64, 64, null], { seed }),
  mask: mask.randomCrop([64, 64], { seed }),
};
const offsets = dk.randomCropOffsets(mask.shape, [64, 64], { seed });

const folder = process.argv[2] ?? mkdtempSync(join(tmpdir(), 'deckle-crop-'));
mkdirSync(folder, { recursive: true });
const [GREY, RGBA] = [0, 6];
for (const [name, pixels] of Object.entries(crops)) {
  const colorType = pixels.rank === 2 ? GREY : RGBA;
  const png = { height: pixels.shape[0], width: pixels.shape[1], data: Buffer.from(pixels.data()) };
  const bytes = PNG.sync.write(png, {
    colorType,
    inputColorType: colorType,
    inputHasAlpha: colorType === RGBA,
  });
  writeFileSync(join(folder, `${name}.png`), bytes);
}

console.log(JSON.stringify({ folder, offsets }, null, 2));
