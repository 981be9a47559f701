import { expect, test } from '@jest/globals';
import { useDemo } from './demo.js';

const open = useDemo();

function philox(counter, [keyLow, keyHigh]) {
  const word = (value) => BigInt.asUintN(32, value);
  let [a, b, c, d] = counter;
  for (let round = 0n; round < 10n; round++) {
    const [first, second] = [a * 0xd2511f53n, c * 0xcd9e8d57n];
    a = (second >> 32n) ^ b ^ word(keyLow + round * 0x9e3779b9n);
    c = (first >> 32n) ^ d ^ word(keyHigh + round * 0xbb67ae85n);
    [b, d] = [word(second), word(first)];
  }
  return [a, b, c, d];
}

/** The [top, left] of each crop, by the rule of TensorFlow's stateless_random_crop. */
function corners(seed, slack) {
  return [1n, 2n, 3n, 4n, 5n, 6n].map((number) => {
    const mixed = philox([BigInt(seed), 0n, number, 0n], [0x3ec8f720n, 0x02461e29n]);
    const words = philox([0n, 0n, mixed[2], mixed[3]], mixed);
    return slack.map((room, axis) => (Number(words[axis]) % (2 ** 31 - 1)) % (room + 1));
  });
}

async function openPanel() {
  const panel = (await open({ panel: 'crop' })).locator('[data-panel=crop]');
  const expectCorners = async (expected) =>
    expect(await panel.locator('.crop-grid span:last-child').allTextContents()).toEqual(
      expected.map(([top, left]) => `y ${top}, x ${left}`),
    );
  return { panel, expectCorners };
}

test("the sample's windows are TensorFlow's, and outlast a file that is no picture", async () => {
  const { panel, expectCorners } = await openPanel();
  await expectCorners(corners(7, [280, 480]));
  await panel.getByRole('button', { name: 'Next seed' }).press('Enter');
  const expected = corners(8, [280, 480]);
  await expectCorners(expected);
  const drawn = await panel
    .locator('.crop-window')
    .evaluateAll((frames) =>
      frames.map(({ style }) =>
        [parseFloat(style.top) * 4, parseFloat(style.left) * 6].map(Math.round),
      ),
    );
  expect(drawn).toEqual(expected);

  const file = { name: '<b>notes.png', mimeType: 'image/png', buffer: Buffer.from('words') };
  await panel.locator('[type=file]').setInputFiles(file);
  expect(await panel.getByRole('alert').textContent()).toMatch('<b>notes.png is not a picture');
  expect(await panel.locator('.crop-caption').textContent()).toMatch('(CC0), 600 × 400');
  await expectCorners(expected);
});

test('a dropped picture is cropped pixel for pixel, and padded only when asked', async () => {
  const { panel, expectCorners } = await openPanel();
  await panel.evaluate(async (root) => {
    const canvas = new OffscreenCanvas(40, 30);
    const pixels = new ImageData(40, 30);
    for (let at = 0; at < 1200; at++)
      pixels.data.set([Math.floor(at / 40), at % 40, 9, 255], at * 4);
    canvas.getContext('2d').putImageData(pixels, 0, 0);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await canvas.convertToBlob()], 'ramp.png'));
    root.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await panel.getByText('ramp.png, 40 × 30').waitFor();

  async function expectCrops(height, width) {
    const expected = corners(7, [Math.max(0, 30 - height), 40 - width]);
    await expectCorners(expected);
    const shown = await panel
      .locator('.crop-grid canvas')
      .evaluateAll((canvases) =>
        canvases.map((canvas) => [
          ...canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data,
        ]),
      );
    const pixelsAt = ([top, left]) =>
      Array.from({ length: height * width }, (_, at) => {
        const y = top + Math.floor(at / width);
        return y < 30 ? [y, left + (at % width), 9, 255] : [0, 0, 0, 0];
      }).flat();
    expect(shown).toEqual(expected.map(pixelsAt));
  }

  await panel.getByRole('slider', { name: 'Width' }).fill('12');
  await expectCrops(9, 12);
  await panel.getByRole('slider', { name: 'Height' }).fill('35');
  expect(await panel.getByRole('alert').textContent()).toMatch(
    /^randomCrop: size\[0\] is 35 .* 30/,
  );
  await expectCorners([]);
  await panel.getByLabel('Pad if too large').press('Space');
  await expectCrops(35, 12);
  expect(await panel.getByRole('alert').count()).toBe(0);
});
