// Moving rows and records. On records, every contender builds new columns: Arquero by `reify`, and
// the JS loop over typed arrays and an array of strings.

import * as aq from 'arquero';
import { deckle, dk, jsLoop, np, numpyTs, tf, tfjs } from '../harness/contenders.mjs';
import { randomValues } from '../harness/data.mjs';
import { denseInput } from '../harness/inputs.mjs';
import { randomOrders } from '../harness/orders.mjs';

const RECORDS = 100_000;

function gatherRows(values, width, indices) {
  const result = new Float32Array(indices.length * width);
  for (let i = 0; i < indices.length; i++) {
    const start = indices[i] * width;
    if (width > 16) result.set(values.subarray(start, start + width), i * width);
    else for (let j = 0; j < width; j++) result[i * width + j] = values[start + j];
  }
  return result;
}

function gatherContenders(own, [height, width], count) {
  const values = randomValues(Float32Array, height * width);
  const indices = randomValues(Int32Array, count, { limit: height, seed: 2 });
  const [table, picks] = [denseInput(own, values, [height, width]), denseInput(own, indices)];
  const x = { dk: table.dk(), tf: table.tf(), np: table.np() };
  const at = { dk: picks.dk(), tf: picks.tf(), np: Array.from(indices) };
  return [
    deckle(() => dk.gather(x.dk, at.dk)),
    tfjs(() => tf.gather(x.tf, at.tf)),
    numpyTs(() => np.take(x.np, at.np, 0)),
    jsLoop(gatherRows, values, width, indices),
  ];
}

function transposeMatrix(values, height, width) {
  const result = new Float32Array(values.length);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      result[column * height + row] = values[row * width + column];
    }
  }
  return result;
}

function transposeContenders(own, shape) {
  const values = randomValues(Float32Array, shape[0] * shape[1]);
  const input = denseInput(own, values, shape);
  const x = { dk: input.dk(), tf: input.tf() };
  // Its transpose is a view, and the copy is what moves the values.
  const view = own(np.transpose(input.np()));
  return [
    deckle(() => dk.transpose(x.dk)),
    tfjs(() => tf.transpose(x.tf)),
    numpyTs(() => np.ascontiguousarray(view)),
    jsLoop(transposeMatrix, values, ...shape),
  ];
}

/** Picks records by an array of indices, or by a mask of bytes. */
function pickColumns({ id, city, price, quantity }, picks) {
  let indices = picks;
  if (picks instanceof Uint8Array) {
    indices = new Int32Array(picks.length + 1);
    let kept = 0;
    for (let i = 0; i < picks.length; i++) {
      indices[kept] = i;
      kept += picks[i];
    }
    indices = indices.subarray(0, kept);
  }
  const numbers = (column) => {
    const result = new Float64Array(indices.length);
    for (let i = 0; i < indices.length; i++) result[i] = column[indices[i]];
    return result;
  };
  const cities = new Array(indices.length);
  for (let i = 0; i < indices.length; i++) cities[i] = city[indices[i]];
  return { id: numbers(id), city: cities, price: numbers(price), quantity: numbers(quantity) };
}

function doubleColumns({ id, city, price, quantity }) {
  const twice = (column) => {
    const result = new Float64Array(2 * column.length);
    result.set(column);
    result.set(column, column.length);
    return result;
  };
  return { id: twice(id), city: city.concat(city), price: twice(price), quantity: twice(quantity) };
}

function recordInputs(own) {
  const orders = randomOrders(RECORDS);
  const numbers = (name) => Float64Array.from(orders, (order) => order[name]);
  const columns = {
    id: numbers('id'),
    city: orders.map((order) => order.city),
    price: numbers('price'),
    quantity: numbers('quantity'),
  };
  return { x: own(dk.fromPyval(orders)), table: aq.table(columns), columns };
}

const byName = (names, column) => Object.fromEntries(names.map((name) => [name, column(name)]));

const deckleRecords = (work) =>
  deckle(work, (x) => byName(x.fieldNames(), (name) => x.fieldValue(name).data()));

/** @returns {import('../harness/contenders.mjs').Contender} */
function arquero(work) {
  const read = () => {
    const table = work();
    return byName(table.columnNames(), (name) => table.array(name));
  };
  return { name: 'Arquero', run: work, read };
}

function maskRecordContenders(own) {
  const { x, table, columns } = recordInputs(own);
  const flags = randomValues(Uint8Array, RECORDS, { limit: 2, seed: 2 });
  const mask = own(dk.cast(flags, 'bool'));
  // The mask is made before the timing for Arquero too.
  const filter = table
    .assign({ flags })
    .filter((row) => row.flags)
    .mask();
  return [
    deckleRecords(() => dk.booleanMask(x, mask)),
    arquero(() => table.create({ filter }).reify()),
    jsLoop(pickColumns, columns, flags),
  ];
}

function gatherRecordContenders(own) {
  const { x, table, columns } = recordInputs(own);
  const indices = randomValues(Int32Array, RECORDS, { limit: RECORDS, seed: 2 });
  const picks = own(dk.tensor(indices));
  return [
    deckleRecords(() => dk.gather(x, picks)),
    arquero(() => table.reify(indices)),
    jsLoop(pickColumns, columns, indices),
  ];
}

function concatRecordContenders(own) {
  const { x, table, columns } = recordInputs(own);
  return [
    deckleRecords(() => dk.concat([x, x], 0)),
    arquero(() => table.concat(table).reify()),
    jsLoop(doubleColumns, columns),
  ];
}

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = [
  {
    name: 'gather 4,096 rows of float32 30000x128',
    prepare: (own) => gatherContenders(own, [30_000, 128], 4096),
  },
  {
    name: 'gather 100,000 rows of float32 100000x3',
    prepare: (own) => gatherContenders(own, [100_000, 3], 100_000),
  },
  { name: 'transpose float32 1024x1024', prepare: (own) => transposeContenders(own, [1024, 1024]) },
  { name: 'transpose float32 262144x3', prepare: (own) => transposeContenders(own, [262_144, 3]) },
  { name: 'booleanMask half of 100,000 records', prepare: maskRecordContenders },
  { name: 'gather 100,000 records', prepare: gatherRecordContenders },
  { name: 'concat twice 100,000 records', prepare: concatRecordContenders },
];
