// The stored samples, and a plain description of what they hold.

import { readFileSync } from 'node:fs';
import * as dk from 'deckle';

/** The samples are JSON in which `{"$": [type, text]}` stands for what JSON lacks. */
function revive(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(revive);
  if (!value.$) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, revive(item)]));
  }
  const [type, text] = value.$;
  if (type === 'undefined') return undefined;
  if (type === 'Date') return new Date(text);
  if (type === 'Number' || type === 'BigInt') return globalThis[type](text);
  return new globalThis[type](Uint8Array.from(Buffer.from(text, 'hex')).buffer);
}

export function readSample(version) {
  return revive(JSON.parse(readFileSync(new URL(`version-${version}.json`, import.meta.url))));
}

const TENSOR_KINDS = ['Tensor', 'RaggedTensor', 'StructuredTensor', 'LabeledTensor'];

/** All that can be seen of a tensor. */
export function observe(x) {
  const kind = TENSOR_KINDS.find((name) => x instanceof dk[name]);
  return { kind, spec: x.spec, value: x.toPyval(), axes: x.axes };
}
