import * as dk from 'deckle';

// Each film has its own number of ratings.
const ratings = dk.ragged([[5, 3, 4], [2], [], [4, 5, 1, 5]]);
console.log(ratings);

// Axis 1 runs along each row, however long it is.
console.log('sum', ratings.reduceSum(1));
console.log('mean', ratings.reduceMean(1));
console.log('best at', ratings.argMax(1));

// Axis 0 runs down the rows that reach that far.
console.log('by position', ratings.reduceMax(0));

// With no axis, everything becomes one number.
console.log('overall', ratings.reduceMean().item());
