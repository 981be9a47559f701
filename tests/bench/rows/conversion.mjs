// Plain records into columns and back. Every library infers the types, and gives back real objects
// and arrays: the peers' proxies and views are copied, as their users must do to get plain values.

import * as flechette from '@uwdata/flechette';
import * as arrow from 'apache-arrow';
import { deckle, dk } from '../harness/contenders.mjs';
import { randomSource } from '../harness/data.mjs';
import { randomOrders } from '../harness/orders.mjs';

const RECORDS = 100_000;

function deepRecords(length) {
  const draw = randomSource();
  const list = (limit, item) => Array.from({ length: 1 + Math.floor(draw() * limit) }, item);
  return Array.from({ length }, (_, id) => ({
    id,
    place: { x: draw(), y: draw() },
    items: list(3, () => ({ price: draw() * 100, sizes: list(4, draw) })),
  }));
}

function stringRecords(length) {
  const draw = randomSource();
  const word = () => Math.floor(draw() * 2 ** 32).toString(36);
  const records = Array.from({ length }, () => ({
    name: word(),
    email: `${word()}@example.com`,
    note: `${word()} ${word()} ${word()} ${word()}`,
  }));
  // Parsed text is flat, where joined text is a tree that its first reader pays to flatten.
  return JSON.parse(JSON.stringify(records));
}

/** Flechette gives a list of numbers as a view of its column. */
function copyViews(records) {
  for (const { items } of records) {
    for (const item of items) {
      const sizes = new Array(item.sizes.length);
      for (let i = 0; i < sizes.length; i++) sizes[i] = item.sizes[i];
      item.sizes = sizes;
    }
  }
  return records;
}

function deepArrowRow(row) {
  const { id, place, items } = row.toJSON();
  const plainItem = ({ price, sizes }) => ({ price, sizes: sizes.toJSON() });
  return { id, place: place.toJSON(), items: items.toJSON().map(plainItem) };
}

const KINDS = {
  flat: { make: randomOrders },
  deep: { make: deepRecords, finishFlechette: copyViews, arrowRow: deepArrowRow },
  strings: { make: stringRecords },
};

/** Flechette builds its tables from an array for each field. */
function flechetteTable(records, types) {
  const column = (name) => [name, records.map((record) => record[name])];
  return flechette.tableFromArrays(Object.fromEntries(Object.keys(records[0]).map(column)), {
    types,
  });
}

function peersOf({
  types,
  finishFlechette = (records) => records,
  arrowRow = (row) => row.toJSON(),
}) {
  return [
    {
      name: 'Flechette',
      from: (records) => flechetteTable(records, types),
      to: (table) => finishFlechette(table.toArray()),
    },
    { name: 'Arrow JS', from: arrow.tableFromJSON, to: (table) => table.toArray().map(arrowRow) },
  ];
}

function fromContenders(kind) {
  const records = kind.make(RECORDS);
  return [
    deckle(
      () => dk.fromPyval(records),
      (x) => x.toPyval(),
    ),
    peersOf(kind).map(({ name, from, to }) => ({
      name,
      run: () => from(records),
      read: () => to(from(records)),
    })),
  ];
}

function toContenders(own, kind) {
  const records = kind.make(RECORDS);
  const x = own(dk.fromPyval(records));
  return [
    deckle(
      () => x.toPyval(),
      (values) => values,
    ),
    peersOf(kind).map(({ name, from, to }) => {
      const table = from(records);
      const run = () => to(table);
      return { name, run, read: run };
    }),
  ];
}

// Left to infer, Flechette makes dictionaries, and decodes their strings as it builds the table. Here
// it holds UTF-8, as deckle does, and so both decode while they are timed.
const UTF8_STRINGS = {
  make: stringRecords,
  types: { name: flechette.utf8(), email: flechette.utf8(), note: flechette.utf8() },
};

// A collection falls on about every other call, and takes longer than the call.
const row = (name, prepare) => ({ name, prepare, fewestCalls: 4 });

/** @type {import('../harness/suite.mjs').Row[]} */
export const rows = [
  ...Object.entries(KINDS).flatMap(([name, kind]) => [
    row(`fromPyval ${name}`, () => fromContenders(kind)),
    row(`toPyval ${name}`, (own) => toContenders(own, kind)),
  ]),
  row('toPyval strings held as UTF-8', (own) => toContenders(own, UTF8_STRINGS)),
];
