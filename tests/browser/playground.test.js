import { useDemo } from './demo.js';

const open = useDemo();
const IMPORT = "import * as dk from 'deckle';\n";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const list = (values) =>
  Array.isArray(values) ? `[${values.map(list).join(', ')}]` : String(values);

async function openPlayground(options) {
  const page = await open({ panel: 'playground', ...options });
  const panel = page.locator('[data-panel=playground]');
  const editor = panel.getByRole('textbox');
  const press = (name) => panel.getByRole('button', { name, exact: true }).click();
  async function results() {
    await panel
      .getByRole('status')
      .getByText(/Finished|Failed/)
      .waitFor();
    return panel.locator('.run-output > *').allTextContents();
  }
  async function start(source) {
    await editor.press('Control+a');
    await page.keyboard.insertText(source);
    await editor.press('Control+Enter');
  }
  const run = (source) => start(source).then(results);
  const example = (name) => press(name).then(results);
  return { page, panel, editor, press, results, start, run, example };
}

test('the first example runs at once, and each gives the numbers of plain JavaScript', async () => {
  const { results, example } = await openPlayground();
  const ratings = [[5, 3, 4], [2], [], [4, 5, 1, 5]];
  expect(await results()).toEqual(
    expect.arrayContaining([
      `sum Tensor<float64>[4] ${list(ratings.map(sum))}`,
      `mean Tensor<float64>[4] ${list(ratings.map((row) => sum(row) / row.length))}`,
      `overall ${sum(ratings.flat()) / ratings.flat().length}`,
    ]),
  );

  const [tea, cake] = [2.5 * 2, 4 * 3];
  expect(await example('Structured ops')).toContain(
    `ranked [{id: "c", total: ${2 * cake + tea}}, {id: "a", total: ${tea + cake}}]`,
  );
  expect(await example('Shape checks')).toEqual([
    'sizes {N: 8, Side: 32}',
    'shape [8, 32, 32, 3]',
    'in order true',
  ]);
  expect((await example('A failing check'))[1]).toMatch(
    /^DeckleErrorASSERTION_FAILEDLine 9assertShapes: .*7/,
  );

  const [, byYear, recent] = await example('Labeled axes');
  const sales = [
    [12, 15, 21],
    [30, 24, 27],
  ];
  expect(byYear).toContain(list(sales[0].map((value, year) => value + sales[1][year])));
  expect(recent).toContain(list(sales.map((row) => row.slice(1).map((x) => x - sum(row) / 3))));

  const squares = [1, 2, 3].map((length) => Array.from({ length }, (_, i) => i * i));
  expect((await example('Tensor arrays'))[2]).toContain(list(squares));
});

test("a visitor's own code runs as a module, and its errors give their line", async () => {
  const { panel, run } = await openPlayground();
  const named = `import { range } from "deckle"; console.log("from 'deckle'", 'deckle', await range(0, 5).reduceSum().item())`;
  expect(await run(named)).toEqual(["from 'deckle' deckle 10"]);
  expect(await run(`${IMPORT}\nmissing();`)).toEqual([
    expect.stringMatching(/^ReferenceErrorLine 3/),
  ]);
  expect(await run(`${IMPORT}const = 1;`)).toEqual([expect.stringMatching(/^SyntaxErrorLine 2/)]);

  const markup = '<img src=x onerror=alert(1)>';
  expect(
    await run(`const a = { n: 1n }; a.a = a; console.log(a, '${markup}'); throw null;`),
  ).toEqual([`{n: 1n, a: [Circular]} ${markup}`, 'Uncaughtnull']);
  expect(await panel.locator('.run-output img').count()).toBe(0);
});

test('a flood is capped, Stop ends an endless loop, and Run works again', async () => {
  const { page, panel, press, start, run, results } = await openPlayground();
  await results();
  const nextWorker = page.waitForEvent('worker');
  await start("for (;;) console.log('x'.repeat(1e5));");
  const worker = await nextWorker;
  await panel.getByText('Only the first 200').waitFor();
  const logs = await panel.locator('.run-log').allTextContents();
  expect(logs).toHaveLength(200);
  expect(logs[0].length).toBeLessThan(5000);

  await Promise.all([worker.waitForEvent('close'), press('Stop')]);
  expect(await panel.getByRole('status').textContent()).toBe('Stopped');
  expect((await run('for (let i = 0; i < 999; i++) console.log(i); missing();')).at(-1)).toMatch(
    /^ReferenceError/,
  );
  await press('Reset');
  expect((await results())[0]).toMatch(/^RaggedTensor/);
});

test('edits are kept and copied, and Tab leaves the editor', async () => {
  const { page, panel, editor, press, run, example } = await openPlayground({
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await run('console.log(6 * 7);');
  await editor.press('Tab');
  expect(await panel.locator(':focus').getAttribute('aria-label')).toBe('Output');

  await example('A failing check');
  expect(await example('Reductions')).toEqual(['42']);
  await press('Copy');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('console.log(6 * 7);');
});
