// Draws a tree as SVG, one column for each step.

import { ancestry, type Tree, type Word } from './tree.js';

const LETTER_WIDTH = 7.9;
const PADDING = 8;
const GAP = 26;
const HEADING = 24;
const ROW = 38;
const BOX = 26;

function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

const labelOf = (word: Word) => (word.isEnd ? '✓ end' : word.text);
const widthOf = (word: Word) => labelOf(word).length * LETTER_WIDTH + 2 * PADDING;

function box(word: Word, x: number, y: number, width: number, fate: string): SVGElement {
  return svg(
    'g',
    { class: `word ${fate}${word.isEnd ? ' finished' : ''}` },
    svg('rect', { x, y: y - BOX / 2, width, height: BOX, rx: word.isEnd ? BOX / 2 : 6 }),
    svg('text', { x: x + width / 2, y }, labelOf(word)),
  );
}

function link(from: { x: number; y: number }, y: number, fate: string): SVGElement {
  const bend = from.x + GAP / 2;
  const d = `M${from.x},${from.y} C${bend},${from.y} ${bend},${y} ${from.x + GAP},${y}`;
  return svg('path', { class: `link ${fate}`, d });
}

/** `rows` is the most words that a column can hold, so the height is steady as the tree grows. */
export function drawTree(tree: Tree, rows: number): SVGElement {
  const kept = ancestry([tree.root, ...tree.tips]);
  const best = ancestry(tree.best ? [tree.best] : []);
  const exits = new Map<Word | undefined, { x: number; y: number }>();
  let x = 1;

  const columns = tree.columns().map((words, step) => {
    const width = Math.max(...words.map(widthOf));
    const heading = svg('text', { class: 'step', x: x + width / 2, y: 8 }, String(step || ''));
    const column = svg('g', { class: 'column' }, heading);
    words.forEach((word, row) => {
      const y = HEADING + (row + (rows - words.length + 1) / 2) * ROW;
      const fate = best.has(word) ? 'best' : kept.has(word) ? 'kept' : 'dropped';
      const from = exits.get(word.parent);
      if (from) column.append(link(from, y, fate));
      column.append(box(word, x, y, width, fate));
      exits.set(word, { x: x + width, y });
    });
    x += width + GAP;
    return column;
  });

  const label = `The words chosen in ${columns.length - 1} steps. The sentences are listed below.`;
  const size = { width: x - GAP + 1, height: HEADING + rows * ROW };
  return svg('svg', { ...size, role: 'img', 'aria-label': label }, ...columns);
}
