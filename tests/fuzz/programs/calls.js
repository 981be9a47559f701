// Every call that a program can make, as `{name, makeArguments, run, hasReceiver}`.

import * as dk from 'deckle';
import * as members from './members.js';
import { on, OPS } from './ops.js';

function calls(rows, prefix, run, hasReceiver = false) {
  return rows.flatMap(([names, makeArguments]) =>
    names.split(/\s+/).map((name) => ({
      name: prefix + name,
      makeArguments,
      run: (args) => run(name, ...args),
      hasReceiver,
    })),
  );
}

const callOn =
  (owner) =>
  (name, ...args) =>
    owner[name](...args);

function useMember(name, receiver, ...args) {
  const member = receiver[name];
  return typeof member === 'function' ? member.apply(receiver, args) : member;
}

const ITERATION = [
  ['iterator', on([])],
  ['iterator', (d) => [d.labeled()]],
];

export const CALLS = [
  ...calls([...OPS, ...members.LABELED_OPS], '', callOn(dk)),
  ...calls(members.RAGGED_FACTORIES, 'RaggedTensor.', callOn(dk.RaggedTensor)),
  ...calls(members.STRUCTURED_FACTORIES, 'StructuredTensor.', callOn(dk.StructuredTensor)),
  ...calls(members.CONSTRUCTORS, '', (name, ...args) => new dk[name](...args)),
  ...calls(members.MEMBERS, '#', useMember, true),
  ...calls(members.ARRAY_MEMBERS, 'TensorArray#', useMember, true),
  ...calls(ITERATION, '#', (_, x) => [...x], true),
];
