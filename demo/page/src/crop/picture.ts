// Decodes a picture file into pixels.

/** Keeps a camera's photograph small enough to crop again at every move of a slider. */
const LONGEST_SIDE = 1600;

export interface Picture {
  pixels: ImageData;
  scaledDown: boolean;
}

export async function readPicture(file: Blob, name: string): Promise<Picture> {
  const bitmap = await createImageBitmap(file).catch((cause: unknown) => {
    throw new Error(`${name} is not a picture that this browser can read. Try a JPEG or PNG.`, {
      cause,
    });
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const width = Math.ceil(bitmap.width * scale);
  const height = Math.ceil(bitmap.height * scale);
  const context = new OffscreenCanvas(width, height).getContext('2d')!;
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return { pixels: context.getImageData(0, 0, width, height), scaledDown: scale < 1 };
}

export function paint(canvas: HTMLCanvasElement, pixels: ImageData): HTMLCanvasElement {
  canvas.width = pixels.width;
  canvas.height = pixels.height;
  canvas.getContext('2d')!.putImageData(pixels, 0, 0);
  return canvas;
}
