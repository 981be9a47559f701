import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';

const read = (file) => PNG.sync.read(readFileSync(file));

test.each([true, false])('an image and its mask show one window (folder given: %s)', (isGiven) => {
  const given = isGiven ? [mkdtempSync(join(tmpdir(), 'deckle-test-'))] : [];
  const output = execFileSync(process.execPath, ['demo/examples/crop-with-mask.mjs', ...given]);
  const { folder, offsets } = JSON.parse(output);
  const [image, mask] = ['image.png', 'mask.png'].map((name) => read(join(folder, name)));
  rmSync(folder, { recursive: true });
  if (isGiven) expect(folder).toBe(given[0]);

  const source = read('node_modules/vega-datasets/data/gimp.png');
  const expected = new PNG({ width: 64, height: 64 });
  PNG.bitblt(source, expected, offsets[1], offsets[0], 64, 64, 0, 0);
  const channel = ({ data }, index) => [...data].filter((_, i) => i % 4 === index);
  expect([...image.data]).toEqual([...expected.data]);
  expect(channel(mask, 0)).toEqual(channel(expected, 3).map((alpha) => (alpha > 127 ? 255 : 0)));
  expect(new Set(channel(mask, 0)).size).toBe(2);
});
