import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { useDemo } from './demo.js';

const open = useDemo();
const sample = new URL('../../node_modules/vega-datasets/data/earthquakes.json', import.meta.url);
const { features } = JSON.parse(readFileSync(sample, 'utf8'));

const numberIn = (text) => Number(text.replaceAll(',', ''));

async function openExplore() {
  const page = await open({ panel: 'explore' });
  page.setDefaultTimeout(15_000);
  const panel = page.locator('[data-panel=explore]');
  const row = (path) => panel.locator(`[data-path="${path}"]:not([data-waiting])`);
  return {
    panel,
    row,
    shows: (text) => panel.getByRole('status').filter({ hasText: text }).waitFor(),
    pick: (name, text) =>
      panel.locator('[type=file]').setInputFiles({ name, mimeType: '', buffer: Buffer.from(text) }),
    cells: (name) => panel.locator(`[data-strip=${name}] .explore-cell`).allTextContents(),
    facts: (path) =>
      row(path).evaluate((element) => {
        const facts = [...element.querySelectorAll('[data-fact]')];
        return Object.fromEntries(facts.map((fact) => [fact.dataset.fact, fact.textContent]));
      }),
    async bars(path) {
      const label = await row(path).getByRole('img').getAttribute('aria-label');
      return label.split('; ').map((bin) => numberIn(bin.split(': ')[1]));
    },
    async paste(text) {
      await panel.getByRole('button', { name: 'Paste text' }).click();
      await panel.getByLabel('JSON or JSON Lines').fill(text);
      await panel.getByRole('button', { name: 'Read the text' }).click();
    },
    /** Drops `count` copies of `line`, made in the page, and then any `next` text. */
    drop: (line, count, next) =>
      panel.evaluate(
        async (element, [line, count, next]) => {
          const drop = (parts, name) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(parts, name));
            element.dispatchEvent(new DragEvent('drop', { dataTransfer }));
          };
          drop(Array(count / 1000).fill(new Blob([line.repeat(1000)])), 'large.jsonl');
          if (next) drop([next], 'later.json');
        },
        [line, count, next],
      ),
  };
}

test('the first sample shows at once, with the numbers that plain JS finds', async () => {
  const { panel, row, facts, bars, cells, shows } = await openExplore();
  const column = (name) => features.map(({ properties }) => properties[name]);

  const felt = column('felt').filter((value) => value !== null);
  const shown = await facts('features[].properties.felt');
  expect(shown.shape).toBe(`[${features.length}]`);
  expect([shown.count, shown.nulls, shown.min, shown.max].map(numberIn)).toEqual([
    felt.length,
    features.length - felt.length,
    Math.min(...felt),
    Math.max(...felt),
  ]);
  expect(numberIn(shown.mean)).toBeCloseTo(felt.reduce((a, b) => a + b) / felt.length, 3);

  const sig = column('sig');
  const least = Math.min(...sig);
  const width = Math.ceil((Math.max(...sig) - least + 1) / 20);
  const counts = [];
  for (let from = least; from <= Math.max(...sig); from += width) {
    counts.push(sig.filter((value) => value >= from && value < from + width).length);
  }
  expect(await bars('features[].properties.sig')).toEqual(counts);

  const nets = column('net');
  const tallies = [...new Set(nets)].map((net) => [net, nets.filter((n) => n === net).length]);
  const top = tallies.sort((a, b) => b[1] - a[1]).slice(0, 3);
  expect((await facts('features[].properties.net')).distinct).toBe(String(tallies.length));
  expect(await row('features[].properties.net').locator('li').allTextContents()).toEqual(
    top.map(([net, count]) => `"${net}"${count}`),
  );

  const coordinates = features.slice(0, 6).flatMap(({ geometry }) => geometry.coordinates);
  expect(await cells('values')).toEqual(coordinates.map(String));

  await panel.getByRole('button', { name: 'properties' }).press('Enter');
  expect(await row('features[].properties.net').isVisible()).toBe(false);

  for (const name of ['gallery-examples.json', 'world-110m.json', 'londonBoroughs.json']) {
    await panel.getByRole('button', { name }).click();
    await shows(`${name}:`);
    await panel.locator('[data-waiting]').first().waitFor({ state: 'detached' });
    expect(await panel.locator('.problem:visible').allTextContents()).toEqual([]);
  }
});

test('awkward fields are measured, markup stays text, and a broken file keeps them', async () => {
  const { panel, row, facts, bars, cells, shows, paste, pick } = await openExplore();
  const markup = '<img src=x onerror=alert(1)>';
  await paste(
    [
      `{"xs":[1,2],"far":1e999,"wide":-1.7e308,"same":0.5,"none":null,"mixed":1,"ok":true}`,
      `{"xs":null,"far":-1e999,"wide":1.7e308,"same":0.5,"mixed":"a","ok":true,"bare":[]}`,
      `{"xs":[],"far":2,"${markup}":["${markup}"],"ok":false}`,
      `{"xs":[3,null,5],"at":["2020-01-01T00:00:00Z","2020-01-21T00:00:00Z"]}`,
    ].join('\n'),
  );
  await shows('Pasted text:');
  expect(await facts('[].xs')).toMatchObject({ shape: '[4, null]', nulls: '1', longest: '3' });
  expect(await bars('[].xs')).toEqual([1, 0, 1, 1]);
  expect(await facts('[].far')).toMatchObject({ infinite: '2', 'finite median': '2' });
  expect(await bars('[].wide')).toEqual([1, ...Array(18).fill(0), 1]);
  expect((await facts('[].at[]')).median).toBe('2020-01-11T00:00:00.000Z');
  expect(await bars('[].same')).toEqual([2]);
  expect(await row('[].none').textContent()).toContain('no values');
  expect(await row('[].mixed').textContent()).toContain('mixed kinds');
  expect(await row('[].ok').locator('li').allTextContents()).toEqual(['true2', 'false1']);
  expect(await cells('values')).toEqual(['1', '2', '3', 'null', '5']);
  expect(await cells('splits')).toEqual(['0', '2', '2', '2', '5']);

  await panel.getByRole('button', { name: /^Draw .*onerror/ }).click();
  await panel.locator('[data-strip=values]', { hasText: markup }).waitFor();

  await pick(`${markup}.jsonl`, '{"a":1}\n{"a":2}\n{"a":}\n');
  expect(await panel.getByRole('alert').textContent()).toMatch(/onerror.*line 3/);
  expect(await panel.locator('img').count()).toBe(0);
  await shows('Pasted text:');
  await panel.getByLabel('Ragged field').selectOption('[].xs[]');
  await panel.getByLabel('First row').fill('3');
  await panel.locator('[data-strip=splits]', { hasText: '…25' }).waitFor();
  expect(await cells('row')).toEqual(['3', 'null', '5']);
});

test('a later choice wins, a long file is read whole, and a wide one comes in pages', async () => {
  const { panel, facts, shows, pick, drop } = await openExplore();
  const line = '{"id":7,"tags":["a","b"]}\n';
  await drop(line, 400_000, '[{"later":1}]');
  await shows('later.json:');
  expect((await facts('[].later')).always).toBe('1');

  await drop(line, 200_000);
  await shows('large.jsonl:');
  expect((await facts('[].tags[]')).count).toBe('400,000');

  const wide = Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`f${at}`, at]));
  await pick('wide.json', JSON.stringify([wide]));
  await shows('3,000 fields');
  expect(await panel.locator('[data-path]').count()).toBe(52);
  await panel.getByRole('button', { name: 'Show more fields' }).click();
  expect((await facts('[].f99')).always).toBe('99');
});
