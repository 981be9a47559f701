import { readFileSync } from 'node:fs';
import * as dk from 'deckle';
import * as arrow from 'deckle/arrow';
import { readApi, undocumented } from '../../scripts/reference/api.mjs';
import { PAGE, renderPage } from '../../scripts/reference/page.mjs';

const api = readApi();

test('the page is what `npm run docs` writes', async () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(await renderPage(api));
});

test('every public name, member and option has a doc comment', () => {
  expect(undocumented(api)).toEqual([]);
});

test('a name, member or option without a comment is reported', () => {
  const bare = (entry) => ({
    ...entry,
    text: '',
    members: entry.members.map(bare),
    options: entry.options.map(bare),
  });
  expect(undocumented(api.map(bare))).toEqual(
    expect.arrayContaining([
      'fromArrow',
      'reduceSum.keepDims',
      'RaggedTensor.rowSplits',
      'Tensor.toTensor.defaultValue',
    ]),
  );
});

test('the page has the values that the package exports, and no others', () => {
  const listed = api.filter(({ kind }) => kind !== 'type').map(({ name }) => name);
  const exported = [...Object.keys(dk), ...Object.keys(arrow)];
  expect(listed.sort()).toEqual(exported.sort());
});

test.each(['Tensor', 'LabeledTensor'])(
  'the page says which functions are methods of %s',
  (owner) => {
    const functions = api.filter(({ kind }) => kind === 'function');
    const isMethod = ({ name }) => {
      const x = owner === 'Tensor' ? dk.tensor([1]) : dk.labeled([1], ['time']);
      return typeof x[name] === 'function';
    };
    const namesOf = (entries) => entries.map(({ name }) => name);
    const said = functions.filter(({ methodOf }) => methodOf.includes(owner));
    expect(namesOf(said)).toEqual(namesOf(functions.filter(isMethod)));
  },
);
