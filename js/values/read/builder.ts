// A column that grows as the one-pass reader meets its values.

import { Column } from '../../core/column.js';
import { ByteSink } from '../bytes.js';
import { spanOf, validSpan } from './buffers.js';
import { BOOLEANS, LISTS, NUMBERS, RECORDS, STRINGS } from './kinds.js';

const NO_NUMBERS = /* @__PURE__ */ new Float64Array(0);
const NO_BOOLS = /* @__PURE__ */ new Uint8Array(0);
const NO_SPLITS = /* @__PURE__ */ new Int32Array(1);

function enlarged<A extends Float64Array | Uint8Array | Int32Array>(array: A, length: number): A {
  const larger = new (array.constructor as new (length: number) => A)(length);
  larger.set(array);
  return larger;
}

/** The values of one kind at one place, by slot. A slot that is passed over is null. */
export class Builder {
  /** 0 until there is a value. */
  kind = 0;
  /** The slot after the last value. */
  next = 0;
  /** How many slots there is room for. The fields of records have as many as the records. */
  capacity = 0;

  numbers: Float64Array = NO_NUMBERS;
  bools: Uint8Array = NO_BOOLS;
  splits: Int32Array = NO_SPLITS;
  readonly text = new ByteSink();
  child: Builder | null = null;
  readonly fields = new Map<string, Builder>();
  /** The first field of the last record, and the field that came after this one: the best guesses. */
  firstField: Builder | null = null;
  nextField: Builder | null = null;

  private valid: Uint8Array | null = null;

  constructor(readonly name: string) {}

  /** Makes room in the buffers that the kind needs. */
  reserve(capacity: number): void {
    const { kind, valid } = this;
    if (kind === NUMBERS) this.numbers = enlarged(this.numbers, capacity);
    if (kind === BOOLEANS) this.bools = enlarged(this.bools, capacity);
    if (kind === STRINGS || kind === LISTS) this.splits = enlarged(this.splits, capacity + 1);
    if (valid) this.valid = enlarged(valid, capacity).fill(1, valid.length);
    for (const field of this.fields.values()) field.reserve(capacity);
    this.capacity = capacity;
  }

  /** How many builders have this one's slots: itself, and its fields at any depth. */
  width(): number {
    let width = 1;
    for (const field of this.fields.values()) width += field.width();
    return width;
  }

  /** Marks the slots before this one, from `next` on, as null. */
  skipTo(slot: number): void {
    const { next, splits } = this;
    const valid = (this.valid ??= new Uint8Array(this.capacity).fill(1));
    for (let at = next; at < slot; at++) valid[at] = 0;
    if (splits !== NO_SPLITS) for (let at = next; at < slot; at++) splits[at + 1] = splits[next];
  }

  finish(count: number): Column {
    if (this.kind === 0) return Column.nulls(count);
    if (this.next < count) this.skipTo(count);
    const valid = validSpan(this.valid && this.valid.subarray(0, count));
    const splits = () => spanOf(this.splits.subarray(0, count + 1));
    switch (this.kind) {
      case NUMBERS:
        return Column.leaf('float64', count, spanOf(this.numbers.subarray(0, count)), valid);
      case BOOLEANS:
        return Column.leaf('bool', count, spanOf(this.bools.subarray(0, count)), valid);
      case STRINGS: {
        const bytes = spanOf(this.text.bytes.subarray(0, this.text.length));
        return Column.leaf('string', count, bytes, valid, splits());
      }
      case RECORDS: {
        const fields = [...this.fields.values()].map((field) => field.finish(count));
        return Column.record(count, [...this.fields.keys()], fields, valid);
      }
      default:
        return Column.ragged(count, splits(), this.child!.finish(this.splits[count]), valid);
    }
  }
}
