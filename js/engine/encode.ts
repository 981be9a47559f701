// Writes a call's arguments as a message, and puts it and its blocks into the heap.

import { Column, LEAF, Plain, RECORD, UNIFORM } from '../core/column.js';
import { LEAF_CODES } from '../core/dtype.js';
import { columnOf, Handle } from '../core/handle.js';
import { INLINE_BYTES, type Span, storeOf } from './blocks.js';
import * as format from './message.js';
import type { Argument, CallTables } from './message.js';
import { engine } from './module.js';
import { allocate, load, sweep } from './residency.js';

const USUAL_WORDS = 4096;
/** More than any one step below writes. */
const HEADROOM = 80;

let words = new Int32Array(USUAL_WORDS);
let length = 0;
let address = 0;
let capacity = 0;

function makeRoom(): void {
  if (length + HEADROOM <= words.length) return;
  const larger = new Int32Array(2 * words.length);
  larger.set(words);
  words = larger;
}

function writeInline({ block, offset, bytes }: Span): void {
  words[length++] = format.INLINE;
  words[length++] = bytes;
  length += length & 1;
  const store = storeOf(block);
  const count = (bytes + 3) >> 2;
  if (block.borrowed) {
    for (let i = 0; i < count; i++) words[length + i] = 0;
    for (let i = 0; i < bytes; i++) words[length + (i >> 2)] |= store[offset + i] << (8 * (i & 3));
  } else {
    // Replies copy small ranges, so the span of an inline block starts at its first word.
    for (let i = 0; i < count; i++) words[length + i] = store[i];
  }
  length += count;
}

function writeSpan(span: Span, tables: CallTables): void {
  if (span.block.bytes <= INLINE_BYTES) return writeInline(span);
  words[length++] = tables.indexOf(span.block);
  words[length++] = span.bytes;
  words[length++] = span.offset;
}

function writeColumn(column: Column, flags: number, tables: CallTables): void {
  makeRoom();
  const { kind, valid } = column;
  const type = LEAF_CODES.get(column.type)! << format.TYPE_SHIFT;
  words[length++] = kind | type | (valid ? format.HAS_VALID : 0) | (kind === LEAF ? flags : 0);
  words[length++] = column.count;
  if (valid) writeSpan(valid, tables);
  if (column.splits) writeSpan(column.splits, tables);
  if (column.data) writeSpan(column.data, tables);
  if (kind === UNIFORM) words[length++] = column.size;
  if (column.child) writeColumn(column.child, flags, tables);
  if (kind === RECORD) {
    words[length++] = column.fields.length;
    for (let i = 0; i < column.fields.length; i++) {
      words[length++] = tables.idOf(column.names[i]);
      writeColumn(column.fields[i], 0, tables);
    }
  }
}

function writeNumber(value: number): void {
  if ((value | 0) === value && (value !== 0 || 1 / value > 0)) {
    words[length++] = format.INTEGER;
    words[length++] = value;
  } else {
    format.real[0] = value;
    words[length++] = format.REAL;
    words[length++] = format.realWords[0];
    words[length++] = format.realWords[1];
  }
}

function writeValue(value: Argument, tables: CallTables): void {
  makeRoom();
  if (value === undefined || value === null) {
    words[length++] = format.NONE;
  } else if (typeof value !== 'object') {
    writeNumber(typeof value === 'string' ? tables.idOf(value) : +value);
  } else if (value instanceof Column) {
    words[length++] = format.COLUMN;
    writeColumn(value, 0, tables);
  } else if (value instanceof Plain) {
    words[length++] = format.COLUMN;
    writeColumn(value.column, format.IS_PLAIN, tables);
  } else if (value instanceof Handle) {
    writeValue(columnOf(value), tables);
  } else {
    words[length++] = format.LIST;
    words[length++] = value.length;
    for (let i = 0; i < value.length; i++) writeValue(value[i], tables);
  }
}

/** Keeps the message area at its usual size, except for the calls that need more. */
function fitMessageArea(call: number): void {
  const wanted = Math.max(length, USUAL_WORDS);
  if (wanted === capacity) return;
  engine().freeBlock(address);
  address = capacity = 0;
  address = allocate(4 * wanted, call);
  capacity = wanted;
}

/** Gives the message's address. No user code may run between this and the reply. */
export function sendMessage(values: readonly Argument[], tables: CallTables): number {
  length = 2;
  for (let i = 0; i < values.length; i++) writeValue(values[i], tables);
  const { blocks, id } = tables;
  words[0] = length;
  words[1] = blocks.length;

  sweep(id);
  for (let i = 0; i < blocks.length; i++) {
    load(blocks[i], id);
    makeRoom();
    words[length++] = blocks[i].pointer;
    words[length++] = blocks[i].bytes;
  }

  fitMessageArea(id);
  const heap = engine().HEAP32;
  const start = address >>> 2;
  for (let i = 0; i < length; i++) heap[start + i] = words[i];
  if (words.length > USUAL_WORDS) words = new Int32Array(USUAL_WORDS);
  return address;
}
