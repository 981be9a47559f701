import axe from 'axe-core';
import { useDemo } from './demo.js';

const open = useDemo();

test.each([
  [1280, 'light'],
  [390, 'dark'],
])(
  'at %i pixels, %s, nothing overflows and axe finds nothing serious',
  async (width, colorScheme) => {
    const page = await open({
      viewport: { width, height: 800 },
      colorScheme,
      reducedMotion: 'reduce',
    });
    await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);

    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate(() => globalThis.axe.run());
    const serious = violations.filter(
      ({ impact }) => impact === 'serious' || impact === 'critical',
    );
    expect(serious.map(({ id, nodes }) => [id, nodes.map(({ target }) => target).join()])).toEqual(
      [],
    );
    expect(passes.length).toBeGreaterThan(0);
  },
);

test('Tab reaches every panel and leaves it, and each has code to copy', async () => {
  const page = await open({
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const panels = await page.$$eval('[data-panel]', (all) =>
    all.map(({ dataset }) => dataset.panel),
  );
  const visited = new Set();
  for (let presses = 0; presses < 300 && visited.size < panels.length; presses++) {
    await page.keyboard.press('Tab');
    const panel = await page.evaluate(
      () => document.activeElement.closest('[data-panel]')?.dataset.panel,
    );
    if (panel) visited.add(panel);
  }
  expect([...visited]).toEqual(panels);

  for (const panel of panels) {
    await page.evaluate(() => navigator.clipboard.writeText(''));
    await page
      .locator(`[data-panel=${panel}]`)
      .getByRole('button', { name: 'Copy' })
      .first()
      .press('Enter');
    await page.locator(`[data-panel=${panel}]`).getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("from 'deckle'");
  }
});

test('the first example shows what it computes', async () => {
  const page = await open({ panel: 'hero' });
  expect(await page.textContent('[data-panel=hero] output')).toContain(`[${2.5 + 1 + 4}, 0, 12]`);
});
