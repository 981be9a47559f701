// Reads a reply: tensors and plain values, or a failure.

import { Column, LEAF, RAGGED, UNIFORM } from '../core/column.js';
import { describe, describeStep } from '../core/describe.js';
import { LEAF_TYPES } from '../core/dtype.js';
import { ERROR_CODES, Failure } from '../core/errors.js';
import { wrap } from '../core/handle.js';
import { Block, inlineSpan, Span } from './blocks.js';
import * as format from './message.js';
import type { CallTables } from './message.js';
import { heapWords } from './module.js';
import { adopt } from './residency.js';

let heap: Int32Array;
let at = 0;

function readSpan(tables: CallTables): Span {
  const source = heap[at++];
  if (source === format.INLINE) {
    const bytes = heap[at++];
    const words = new Int32Array((bytes + 3) >> 2);
    for (let i = 0; i < words.length; i++) words[i] = heap[at++];
    return inlineSpan(words, bytes);
  }
  let block: Block;
  if (source === format.NEW_BLOCK) {
    const pointer = heap[at++] >>> 0;
    block = new Block(heap[at++], null, false);
    adopt(block, pointer);
    tables.blocks.push(block);
  } else {
    block = tables.blocks[source];
  }
  const bytes = heap[at++];
  return new Span(block, heap[at++], bytes);
}

function readColumn(tables: CallTables): Column {
  const header = heap[at++];
  const count = heap[at++];
  const valid = header & format.HAS_VALID ? readSpan(tables) : null;
  switch (header & format.KIND_MASK) {
    case LEAF: {
      const type = LEAF_TYPES[header >> format.TYPE_SHIFT];
      if (type === 'null') return Column.nulls(count);
      const splits = type === 'string' || type === 'variant' ? readSpan(tables) : null;
      return Column.leaf(type, count, readSpan(tables), valid, splits);
    }
    case UNIFORM:
      return Column.uniform(count, heap[at++], readColumn(tables));
    case RAGGED:
      return Column.ragged(count, readSpan(tables), readColumn(tables), valid);
    default: {
      const names: string[] = [];
      const fields: Column[] = [];
      for (let left = heap[at++]; left > 0; left--) {
        names.push(tables.names![heap[at++]]);
        fields.push(readColumn(tables));
      }
      return Column.record(count, names, fields, valid);
    }
  }
}

function readValue(tables: CallTables): unknown {
  switch (heap[at++]) {
    case format.COLUMN:
      // Every block of a reply is inline or in the heap already, so this cannot move the heap.
      return wrap(readColumn(tables));
    case format.INTEGER:
      return heap[at++];
    case format.BOOLEAN:
      return heap[at++] !== 0;
    case format.REAL:
      format.realWords[0] = heap[at++];
      format.realWords[1] = heap[at++];
      return format.real[0];
    case format.LIST:
      return Array.from({ length: heap[at++] }, () => readValue(tables));
    default:
      return null;
  }
}

function fillPlaceholders(text: string, tables: CallTables): string {
  return text.replace(
    /(\.?)<(real|field):(\d+)>/g,
    (_, dot: string, kind: string, digits: string) => {
      if (kind === 'real') {
        const bits = BigUint64Array.of(BigInt(digits));
        return dot + describe(new Float64Array(bits.buffer)[0]);
      }
      const name = tables.names![Number(digits)];
      return dot ? describeStep(name) : describe(name);
    },
  );
}

function readFailure(status: number, tables: CallTables): Failure {
  const code = ERROR_CODES[status];
  const size = heap[at++];
  if (code === 'OUT_OF_MEMORY') {
    return new Failure(code, `the wasm heap has no room for ${size} more bytes`);
  }
  const text = String.fromCharCode(...heap.subarray(at, at + size));
  return new Failure(code, fillPlaceholders(text, tables));
}

/** The result, with a new tensor for each column in it, or else a `Failure`. */
export function readReply(address: number, tables: CallTables): unknown {
  heap = heapWords();
  at = address >>> 2;
  const status = heap[at++];
  return status === format.SUCCESS ? readValue(tables) : readFailure(status, tables);
}
