import * as dk from 'deckle';

export function cut(image: dk.Tensor, size: number[], seed: [number, number], pad: boolean) {
  // `image` is dk.tensor(imageData), and `size` is [height, width, 4].
  const pixels = dk.randomCrop(image, size, { seed, pad });

  // The same seed tells where that window lies in the picture, once it is padded.
  const padded = size.map((length, axis) => Math.max(length, image.shape[axis]!));
  const [top, left] = dk.randomCropOffsets(padded, size, { seed }).data() as Int32Array;

  return { pixels: pixels.data() as Uint8Array, top, left };
}
