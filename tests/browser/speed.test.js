import { expect, test } from '@jest/globals';
import { useDemo } from './demo.js';

const open = useDemo();

const readRows = (panel) =>
  panel
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll('td')].map((cell) => cell.textContent)),
    );

/** The addresses, among these, whose content holds TF.js's wasm backend. */
async function ofTfjs(urls) {
  const served = urls.filter((url) => url.startsWith('http'));
  const texts = await Promise.all(served.map(async (url) => (await fetch(url)).text()));
  return served.filter((url, at) => `${url}${texts[at]}`.includes('tfjs-backend-wasm'));
}

test('TF.js is fetched only by the click, and the chart and verdicts follow the times', async () => {
  const page = await open({ panel: 'speed' });
  const panel = page.locator('[data-panel=speed]');
  const requested = [];
  page.context().on('request', (request) => requested.push(request.url()));
  await page.reload();
  expect(await panel.locator('tbody tr').first().textContent()).toMatch('Sum, axis 0');
  expect(await readRows(panel)).toEqual(Array(7).fill(['–', '–', '–', '–']));
  expect(await ofTfjs(requested)).toEqual([]);

  await panel.getByRole('button', { name: 'Run the timings' }).press('Enter');
  await panel.getByText(/^(Done|Stopped)/).waitFor();
  expect(await panel.locator('.problem').textContent()).toBe('');
  expect(await ofTfjs(requested)).toContainEqual(expect.stringMatching(/simd.*\.wasm$/));

  const rows = await readRows(panel);
  const widths = await panel
    .locator('svg rect')
    .evaluateAll((bars) => bars.map((bar) => bar.width.baseVal.value));
  expect(widths).toHaveLength(21);
  rows.forEach((cells, row) => {
    const times = cells.slice(0, 3).map(Number);
    times.forEach((time, column) => {
      expect(time).toBeGreaterThan(0);
      expect(widths[row * 3 + column] / Math.max(...widths)).toBeCloseTo(
        time / Math.max(...times),
        1,
      );
    });
    const ratio = Math.min(times[1], times[2]) / times[0];
    const factor = parseFloat(cells[3]);
    const stated = { faster: factor, slower: 1 / factor, level: 1 }[cells[3].split(' ').at(-1)];
    // "Level" spans a tenth either way, and the figures are rounded.
    expect(Math.abs(Math.log(stated / ratio))).toBeLessThan(0.11);
  });
});
