import * as dk from 'deckle';

const tea = { price: 2.5, qty: 2 };
const cake = { price: 4, qty: 3 };
const orders = dk.fromPyval([
  { id: 'a', items: [tea, cake] },
  { id: 'b', items: [] },
  { id: 'c', items: [cake, cake, tea] },
]);

// A path passes through lists, and gives a column.
const price = orders.fieldValue('items', 'price');
const qty = orders.fieldValue('items', 'qty');
const total = price.multiply(qty).reduceSum(1);
console.log('price', price);
console.log('total', total);

// Masks and sorts move whole records.
const ranked = orders
  .withUpdates({ total, items: null })
  .booleanMask(total.greater(0))
  .sort({ by: 'total', direction: 'DESCENDING' });
console.log('ranked', ranked.toPyval());
