// What a strict TypeScript program can write without casts, and what it cannot write at all.

import * as dk from 'deckle';

type Same<A, B> = [A] extends [B] ? ([B] extends [A] ? true : false) : false;
const is =
  <Wanted>() =>
  <Got>(value: Got, ..._proof: Same<Got, Wanted> extends true ? [] : [never]) =>
    value;

const dense = dk.tensor([[1, 2]]);
is<dk.Tensor>()(dense.reduceSum(1));
is<dk.Tensor>()(dk.reduceMax(dense, { axis: [0], keepDims: true }));
is<dk.Tensor>()(dense.add(1).reshape([-1]).gather([0]));
is<dk.Tensor>()(dk.concat([dense, dense], 0));
is<dk.Tensor>()(dense.topK(1).values);

const orders = dk.fromPyval([{ id: 'a', items: [{ price: 2.5, qty: 2 }] }]);
const items = orders.fieldValue('items');
const total = items.fieldValue('price').multiply(items.fieldValue('qty')).reduceSum(1);
is<dk.AnyTensor>()(total);
is<dk.AnyTensor>()(dense.multiply(total));
is<dk.AnyTensor>()(dense.gather(total));
is<string[]>()(orders.booleanMask(total.greater(0)).fieldValue('id').toPyval<string[]>());
orders.groupBy('id').groups.fieldValue('items', 'qty').rowSplits.data();
for (const order of orders.sort({ by: 'id' })) order.fieldNames();

const named = dk.labeled(dense, ['time', { name: 'channel', labels: ['r', 'g'] }]);
is<dk.LabeledTensor>()(named.reduceSum(['time', { name: 'channel', label: 'all' }]));
is<dk.LabeledTensor>()(dk.add(1, named).sel({ channel: { from: 'g' } }));
is<dk.LabeledTensor>()(named.transpose({ perm: ['channel', 'time'] }));

dense[Symbol.dispose]();

// @ts-expect-error a dense tensor has no fields
dense.fieldValue('a');
// @ts-expect-error an option is misspelt
dense.reduceSum({ keepdims: true });
// @ts-expect-error there is no such dtype
dense.cast('float');
// @ts-expect-error a labeled tensor has no ops by position
named.reshape([2]);
