import * as dk from 'deckle';

const orders = dk.fromPyval([
  { id: 'a', prices: [2.5, 1, 4] },
  { id: 'b', prices: [] },
  { id: 'c', prices: [12] },
]);

export const total = orders.fieldValue('prices').reduceSum(1);
export const paying = orders.booleanMask(total.greater(0));
