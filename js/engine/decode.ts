// Reads a reply: tensors and plain values, or a failure.

import { Column, LEAF, RAGGED, UNIFORM } from '../core/column.js';
import { describe, describeStep } from '../core/describe.js';
import { LEAF_TYPES, NULL_CODE, STRING_CODE } from '../core/dtype.js';
import { ERROR_CODES, Failure } from '../core/errors.js';
import { wrap } from '../core/handle.js';
import { Block, inlineSpan, Span } from './blocks.js';
import * as format from './message.js';
import { heapWords } from './module.js';
import { adopt } from './residency.js';
import { tables } from './tables.js';

/** The position of the next word. Every block of a reply is loaded, so the heap cannot move. */
let next = 0;

function readInline(heap: Int32Array, at: number): Span {
  const bytes = heap[at];
  const words = new Array<number>((bytes + 3) >> 2);
  for (let i = 0; i < words.length; i++) words[i] = heap[at + 1 + i];
  next = at + 1 + words.length;
  return inlineSpan(words, bytes);
}

function readSpan(heap: Int32Array): Span {
  let at = next;
  const source = heap[at++];
  if (source === format.INLINE) return readInline(heap, at);
  let block: Block;
  if (source === format.NEW_BLOCK) {
    block = new Block(heap[at + 1], null, null);
    adopt(block, heap[at] >>> 0);
    tables.add(block);
    at += 2;
  } else {
    block = tables.blockAt(source);
  }
  next = at + 2;
  return new Span(block, heap[at + 1], heap[at]);
}

function readRecord(heap: Int32Array, count: number, valid: Span | null): Column {
  const names: string[] = [];
  const fields: Column[] = [];
  for (let left = heap[next++]; left > 0; left--) {
    names.push(tables.nameOf(heap[next++]));
    fields.push(readColumn(heap));
  }
  return Column.record(count, names, fields, valid);
}

function readColumn(heap: Int32Array): Column {
  const header = heap[next];
  const count = heap[next + 1];
  next += 2;
  const valid = header & format.HAS_VALID ? readSpan(heap) : null;
  switch (header & format.KIND_MASK) {
    case LEAF: {
      const code = header >> format.TYPE_SHIFT;
      if (code === NULL_CODE) return Column.nulls(count);
      const splits = code >= STRING_CODE ? readSpan(heap) : null;
      return Column.leaf(LEAF_TYPES[code], count, readSpan(heap), valid, splits, code);
    }
    case UNIFORM:
      return Column.uniform(count, heap[next++], readColumn(heap));
    case RAGGED:
      return Column.ragged(count, readSpan(heap), readColumn(heap), valid);
    default:
      return readRecord(heap, count, valid);
  }
}

function readList(heap: Int32Array): unknown[] {
  const list: unknown[] = [];
  for (let left = heap[next++]; left > 0; left--) list.push(readValue(heap));
  return list;
}

function readValue(heap: Int32Array): unknown {
  switch (heap[next++]) {
    case format.COLUMN:
      return wrap(readColumn(heap));
    case format.INTEGER:
      return heap[next++];
    case format.BOOLEAN:
      return heap[next++] !== 0;
    case format.REAL:
      format.realWords[0] = heap[next++];
      format.realWords[1] = heap[next++];
      return format.real[0];
    case format.LIST:
      return readList(heap);
    default:
      return null;
  }
}

function fillPlaceholders(text: string): string {
  return text.replace(
    /(\.?)<(real|field):(\d+)>/g,
    (_, dot: string, kind: string, digits: string) => {
      if (kind === 'real') {
        const bits = BigUint64Array.of(BigInt(digits));
        return dot + describe(new Float64Array(bits.buffer)[0]);
      }
      const name = tables.nameOf(Number(digits));
      return dot ? describeStep(name) : describe(name);
    },
  );
}

export function hasSucceeded(reply: number): boolean {
  return heapWords()[reply >>> 2] === format.SUCCESS;
}

export function failureOf(reply: number): Failure {
  const words = heapWords().subarray(reply >>> 2);
  const [status, size] = words;
  const code = ERROR_CODES[status];
  if (code === 'OUT_OF_MEMORY') {
    return new Failure(code, `the wasm heap has no room for ${size} more bytes`);
  }
  return new Failure(code, fillPlaceholders(String.fromCharCode(...words.subarray(2, 2 + size))));
}

/** The result of a call that succeeded, with a new tensor for each column in it. */
export function readResult(reply: number): unknown {
  next = (reply >>> 2) + 1;
  return readValue(heapWords());
}
