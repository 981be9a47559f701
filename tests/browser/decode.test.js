import { expect, test } from '@jest/globals';
import { tokenize } from '../../demo/ngram/model.mjs';
import { choicesOf, logProbabilityOf, searchBeams, sum } from '../support/trigrams.js';
import { useDemo } from './demo.js';

const open = useDemo();
const steps = 16;

async function openPanel(options = { reducedMotion: 'reduce' }) {
  const page = await open({ panel: 'decode', ...options });
  return page.locator('[data-panel=decode]');
}

async function startFrom(panel, word) {
  await panel.getByLabel('Start word').fill(word);
  await panel.getByLabel('Start word').press('Enter');
}

async function sentencesOf(panel) {
  const items = panel.locator('.sentences li');
  await items.first().waitFor();
  return items.evaluateAll((all) =>
    all.map((item) => ({
      text: item.firstChild.textContent,
      score: Number(item.lastChild.textContent),
    })),
  );
}

/** Each drawn word that matches `selector`, as the words that its links lead through. */
function pathsOf(panel, selector) {
  return panel.locator('.tree svg').evaluate((svg, selector) => {
    const pathOf = (word) => {
      const text = word.matches('.finished') ? '.' : word.textContent;
      const link = word.previousElementSibling;
      if (!link.matches('.link')) return text;
      const { y } = link.getPointAtLength(0);
      const before = [...word.parentNode.previousElementSibling.querySelectorAll('.word')];
      const parent = before.find((other) => Number(other.lastChild.getAttribute('y')) === y);
      return `${pathOf(parent)} ${text}`;
    };
    return [...svg.querySelectorAll(selector)].map(pathOf).sort();
  }, selector);
}

/** The model is float32 and the reference float64, so `start` must not lead to a near tie. */
async function expectBeams(panel, start, settings) {
  const history = searchBeams(start, { ...settings, steps });
  const beams = history.at(-1);
  const shown = await sentencesOf(panel);
  expect(shown.map(({ text }) => tokenize(text))).toEqual(beams.map(({ tokens }) => tokens));
  shown.forEach(({ score }, rank) => expect(score).toBeCloseTo(beams[rank].score, 2));

  const paths = [
    ...new Set([start, ...history.flat().map(({ tokens }) => tokens.join(' '))]),
  ].sort();
  const leadsTo = (path, { tokens }) => `${tokens.join(' ')} `.startsWith(`${path} `);
  const isDropped = (path) => !beams.some((beam) => leadsTo(path, beam));
  expect(await pathsOf(panel, '.word')).toEqual(paths);
  expect(await pathsOf(panel, '.word.best')).toEqual(
    paths.filter((path) => leadsTo(path, beams[0])),
  );
  expect(await pathsOf(panel, '.word.dropped')).toEqual(paths.filter(isDropped));
  expect(await pathsOf(panel, '.word.finished')).toEqual(
    paths.filter((path) => path.endsWith('.')),
  );
}

test('draws and scores the beams that plain JavaScript finds', async () => {
  const panel = await openPanel();
  await expectBeams(panel, 'he', { width: 4, penalty: 0.5 });

  await startFrom(panel, 'laptop');
  expect(await panel.getByRole('alert').textContent()).toContain('"laptop"');

  await startFrom(panel, 'No');
  await panel.getByLabel('Beam width').fill('3');
  await panel.getByLabel('Length penalty').fill('0');
  await expectBeams(panel, 'no', { width: 3, penalty: 0 });
  expect(await panel.getByRole('alert').count()).toBe(0);
});

test('decodes greedily, and samples by seed, top-p and temperature', async () => {
  const panel = await openPanel();
  await panel.getByLabel('Method').selectOption('greedy');
  await startFrom(panel, 'the');
  await expectBeams(panel, 'the', { width: 1, penalty: 0 });

  const samplesWith = async (label, value) => {
    await panel.getByLabel(label).fill(value);
    return sentencesOf(panel);
  };
  await panel.getByLabel('Method').selectOption('sampled');
  const first = await sentencesOf(panel);
  expect(first).toHaveLength(4);
  for (const { text, score } of first) expect(score).toBeCloseTo(logProbabilityOf(text, 1), 2);
  expect(await samplesWith('Seed', '8')).not.toEqual(first);
  expect(await samplesWith('Seed', '7')).toEqual(first);
  expect(await samplesWith('Temperature', '2')).not.toEqual(first);

  await samplesWith('Temperature', '1');
  const choices = (await samplesWith('Top-p', '0.3')).flatMap(({ text }) => choicesOf(text, 1));
  expect(Math.max(...choices.map(({ likelier }) => sum(likelier)))).toBeLessThan(0.3);
});

test('on a phone, grows step by step inside its card, and a change ends the running decode', async () => {
  const panel = await openPanel({ viewport: { width: 390, height: 800 } });
  await panel.locator('.tree').scrollIntoViewIfNeeded();
  const frames = await panel.locator('.tree').evaluateHandle((view) => {
    const seen = [];
    const record = () =>
      seen.push([view.querySelector('.word').textContent, view.firstChild.childElementCount]);
    new view.ownerDocument.defaultView.MutationObserver(record).observe(view, { childList: true });
    return seen;
  });
  await panel.getByRole('button', { name: 'Decode' }).click();
  await startFrom(panel, 'yes');
  await expectBeams(panel, 'yes', { width: 4, penalty: 0.5 });

  const seen = await frames.jsonValue();
  const sinceChange = seen.slice(seen.findIndex(([start]) => start === 'yes'));
  expect(sinceChange.filter(([start]) => start !== 'yes')).toEqual([]);
  const sizes = [...new Set(sinceChange.map(([, columns]) => columns))];
  expect(sizes.length).toBeGreaterThan(3);
  expect(sizes).toEqual(sizes.map((_, step) => step + 1));

  const overflowOf = (locator) => locator.evaluate((box) => box.scrollWidth - box.clientWidth);
  expect(await overflowOf(panel.locator('.tree'))).toBeGreaterThan(0);
  expect(await overflowOf(panel)).toBe(0);
});
