// The limit for a reduction: a wasm loop that only loads the bytes and adds them.

import loadWabt from 'wabt';

export const BARE_READ = 'bare SIMD read';

const PAGE_BYTES = 65_536;
// Independent totals, so that no add waits for the one before it.
const TOTALS = [0, 1, 2, 3, 4, 5, 6, 7];
const each = (line) => TOTALS.map(line).join('\n');

const TEXT = `(module
  (import "host" "memory" (memory 1))
  (func (export "read") (param $end i32) (local $at i32)
    ${each((i) => `(local $total${i} v128)`)}
    (loop $next
      ${each(
        (i) => `(local.set $total${i}
          (f32x4.add (local.get $total${i}) (v128.load offset=${16 * i} (local.get $at))))`,
      )}
      (local.set $at (i32.add (local.get $at) (i32.const ${16 * TOTALS.length})))
      (br_if $next (i32.lt_u (local.get $at) (local.get $end))))
    ${each((i) => `(v128.store offset=${16 * i} (local.get $end) (local.get $total${i}))`)}))`;

const wabt = await loadWabt();
const compiled = await WebAssembly.compile(wabt.parseWat('read.wat', TEXT).toBinary({}).buffer);

/**
 * @param {Float32Array} values a multiple of 32 of them
 * @returns {import('./contenders.mjs').Contender}
 */
export function bareRead(values) {
  const { byteLength } = values;
  const memory = new WebAssembly.Memory({ initial: Math.ceil(byteLength / PAGE_BYTES) + 1 });
  new Float32Array(memory.buffer).set(values);
  const { read } = new WebAssembly.Instance(compiled, { host: { memory } }).exports;
  const run = () => read(byteLength);

  // Its result is not the row's, so it is checked here.
  run();
  const sum = (array) => array.reduce((a, b) => a + b, 0);
  const total = sum(new Float32Array(memory.buffer, byteLength, 4 * TOTALS.length));
  if (!(Math.abs(total / sum(values) - 1) < 1e-4)) throw new Error(`${BARE_READ} missed values`);
  return { name: BARE_READ, isYardstick: true, run };
}
