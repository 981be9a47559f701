// Writes a call's arguments as a message, and puts it and its blocks into the heap.

import { Column, LEAF, Plain, RECORD, UNIFORM } from '../core/column.js';
import { LEAF_CODES } from '../core/dtype.js';
import { columnOf, Handle } from '../core/handle.js';
import { MAX_DEPTH } from '../core/limits.js';
import { INLINE_BYTES, type Span, storeOf } from './blocks.js';
import * as format from './message.js';
import type { Argument, CallTables } from './message.js';
import { engine, heapWords } from './module.js';
import { allocate, load, sweep } from './residency.js';

const USUAL_WORDS = 4096;
/** More than any one step below writes. */
const HEADROOM = 3 * MAX_DEPTH + 80;
const NO_TYPE = LEAF_CODES.get('null')! << format.TYPE_SHIFT;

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

function writeColumn(top: Column, flags: number, tables: CallTables): void {
  makeRoom();
  let column = top;
  let at = length;
  // Uniform levels are most of a small tensor's message.
  for (const out = words; column.kind === UNIFORM; column = column.child!) {
    out[at] = UNIFORM | NO_TYPE;
    out[at + 1] = column.count;
    out[at + 2] = column.size;
    at += 3;
  }
  const { kind, valid } = column;
  const type =
    kind === LEAF ? (LEAF_CODES.get(column.type)! << format.TYPE_SHIFT) | flags : NO_TYPE;
  words[at] = kind | type | (valid ? format.HAS_VALID : 0);
  words[at + 1] = column.count;
  length = at + 2;
  if (valid) writeSpan(valid, tables);
  if (column.splits) writeSpan(column.splits, tables);
  if (column.data) writeSpan(column.data, tables);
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

function writeObject(value: Argument & object, tables: CallTables): void {
  if (value instanceof Column) {
    words[length++] = format.COLUMN;
    writeColumn(value, 0, tables);
  } else if (value instanceof Plain) {
    words[length++] = format.COLUMN;
    writeColumn(value.column, format.IS_PLAIN, tables);
  } else if (value instanceof Handle) {
    writeObject(columnOf(value), tables);
  } else {
    words[length++] = format.LIST;
    words[length++] = value.length;
    writeValues(value, tables);
  }
}

function writeValues(values: readonly Argument[], tables: CallTables): void {
  for (let i = 0; i < values.length; i++) {
    makeRoom();
    const value = values[i];
    if (value === undefined || value === null) words[length++] = format.NONE;
    else if (typeof value === 'number') writeNumber(value);
    else if (typeof value === 'boolean') writeNumber(value ? 1 : 0);
    else if (typeof value === 'string') writeNumber(tables.idOf(value));
    else writeObject(value, tables);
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

function copyMessage(from: Int32Array, count: number, heap: Int32Array, start: number): void {
  for (let i = 0; i < count; i++) heap[start + i] = from[i];
}

/** Gives the message's address. No user code may run between this and the reply. */
export function sendMessage(values: readonly Argument[], tables: CallTables): number {
  length = 2;
  writeValues(values, tables);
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
  copyMessage(words, length, heapWords(), address >>> 2);
  if (words.length > USUAL_WORDS) words = new Int32Array(USUAL_WORDS);
  return address;
}
