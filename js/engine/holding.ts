// Counts a column tree as a holder of its blocks.

import type { Column } from '../core/column.js';
import type { Block } from './blocks.js';
import { hold, release, spill } from './residency.js';

function forEachBlock(column: Column, visit: (block: Block) => void): void {
  for (let level: Column | null = column; level; level = level.child) {
    if (level.valid) visit(level.valid.block);
    if (level.splits) visit(level.splits.block);
    if (level.data) visit(level.data.block);
    for (let i = 0; i < level.fields.length; i++) forEachBlock(level.fields[i], visit);
  }
}

let heldSoFar = 0;

function holdAndCount(block: Block): void {
  hold(block);
  heldSoFar++;
}

/** Holds every block of a column, or none if one of them cannot be copied in. */
export function holdColumn(column: Column): void {
  heldSoFar = 0;
  try {
    forEachBlock(column, holdAndCount);
  } catch (error) {
    forEachBlock(column, (block) => {
      if (heldSoFar-- > 0) release(block);
    });
    throw error;
  }
}

export function releaseColumn(column: Column): void {
  forEachBlock(column, release);
}

/** Moves out of the heap the blocks that only these columns hold. They return on use. */
export function evictColumns(columns: readonly Column[]): void {
  const holders = new Map<Block, number>();
  for (const column of columns) {
    forEachBlock(column, (block) => holders.set(block, (holders.get(block) ?? 0) + 1));
  }
  for (const [block, count] of holders) {
    if (block.pointer !== 0 && block.holders === count) spill(block);
  }
}
