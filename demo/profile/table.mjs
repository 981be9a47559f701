// A profile as a table for a terminal.

import stringWidth from 'string-width';
import { cellsOf, HEADINGS } from './format.mjs';

const LEFT_ALIGNED_COLUMNS = 2;

/** A longer cell pushes only its own row aside. */
const WIDEST_COLUMN = 72;

/** @param {import('./profile.mjs').Place[]} places */
export function tableOf(places) {
  const rows = places.map(cellsOf);
  const widths = HEADINGS.map((heading, column) =>
    rows
      .map((cells) => stringWidth(cells[column]))
      .reduce((a, b) => (b > WIDEST_COLUMN ? a : Math.max(a, b)), heading.length),
  );
  /** @type {(cell: string, column: number) => string} */
  const align = (cell, column) => {
    const padding = ' '.repeat(Math.max(0, widths[column] - stringWidth(cell)));
    return column < LEFT_ALIGNED_COLUMNS ? cell + padding : padding + cell;
  };
  const rule = widths.map((width) => '-'.repeat(width));
  return [HEADINGS, rule, ...rows].map((cells) => cells.map(align).join('  ').trimEnd()).join('\n');
}
