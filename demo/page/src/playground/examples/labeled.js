import * as dk from 'deckle';

const sales = dk.labeled(
  [
    [12, 15, 21],
    [30, 24, 27],
  ],
  [
    { name: 'city', labels: ['Oslo', 'Lima'] },
    { name: 'year', labels: [2021, 2022, 2023] },
  ],
);

// Axes go by name, and positions by label.
console.log('Lima', sales.sel({ city: 'Lima' }));
console.log('by year', sales.reduceSum('city'));

// Arithmetic lines the axes up by name.
const change = sales.subtract(sales.reduceMean('year'));
console.log('recent', change.sel({ year: { from: 2022 } }));
