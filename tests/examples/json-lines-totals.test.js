import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { batchesOf } from '../../demo/examples/totals/batches.mjs';

const folder = mkdtempSync(join(tmpdir(), 'deckle-totals-'));
afterAll(() => rmSync(folder, { recursive: true }));

function run(...args) {
  const command = ['demo/examples/json-lines-totals.mjs', '--workers', '2', ...args];
  return spawnSync(process.execPath, command, { encoding: 'utf8' });
}

function runOn(text) {
  const file = join(folder, 'sales.jsonl');
  writeFileSync(file, text);
  return run(file, '--by', 'city', '--sum', 'price', '--sum', 'count', '--batch-bytes', '500');
}

function totalsOf({ status, stdout, stderr }) {
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

function plainTotals(records, by, fields) {
  const keyOf = (record) => record[by] ?? null;
  const totals = [...new Set(records.map(keyOf))].map((key) => {
    const own = records.filter((record) => keyOf(record) === key);
    const sumOf = (field) => own.reduce((total, record) => total + (record[field] ?? 0), 0);
    const sums = Object.fromEntries(fields.map((field) => [field, sumOf(field)]));
    return { key, lines: own.length, sums };
  });
  return totals.sort((a, b) => b.lines - a.lines);
}

// Some batches have no count at all, and one line is longer than several batches.
const sales = Array.from({ length: 300 }, (_, i) => ({
  city: ['Zürich', '東京', '😀', null, '東京', 'Lima', undefined][i % 7],
  price: i % 11 === 0 ? null : i / 4 - 20,
  count: i < 50 ? undefined : i % 5,
  note: i === 123 ? '長'.repeat(1000) : [i],
}));
const lines = sales.map((sale) => JSON.stringify(sale));

test('without a file, it totals the flights of each airport', () => {
  const flights = JSON.parse(readFileSync('node_modules/vega-datasets/data/flights-20k.json'));
  expect(totalsOf(run())).toEqual(plainTotals(flights, 'origin', ['delay', 'distance']));
});

test.each([
  ['LF', `${lines.join('\n')}\n`],
  ['a BOM, CRLF and no last line end', `\ufeff${lines.join('\r\n')}`],
  ['whole batches of blank lines', `${'\n'.repeat(1200)}${lines.join('\n\n')}${'\n'.repeat(1200)}`],
])('it totals many batches, with %s', (_, text) => {
  expect(totalsOf(runOn(text))).toEqual(plainTotals(sales, 'city', ['price', 'count']));
});

test('an empty file has no totals', () => {
  expect(totalsOf(runOn(''))).toEqual([]);
});

test.each([
  ['{"city": "Lima", "price": }', /^line 401, column 27: .+\n$/],
  ['{"city": "Lima", "price": "free"}', /^line 401, column 27: price .*"free".*\n$/],
  ['7', /^line 401, column 1: the record .+\n$/],
])('the first broken line, %s, is told by its number in the whole file', (broken, message) => {
  const text = lines.with(200, broken).with(215, '{').join('\r\n\r\n');
  expect(runOn(text)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('a missing file gets one line that names it', () => {
  const stderr = expect.stringMatching(/^ENOENT.*absent\.jsonl'\n$/);
  expect(run(join(folder, 'absent.jsonl'))).toMatchObject({ status: 1, stdout: '', stderr });
});

test('a line without an end is refused before it fills the memory', async () => {
  const chunks = Array(100).fill(Buffer.alloc(2 ** 20, 'x'));
  await expect(batchesOf(chunks).next()).rejects.toThrow('line 1 is longer than 64 MiB');
});
