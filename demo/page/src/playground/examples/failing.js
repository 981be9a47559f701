import * as dk from 'deckle';

const images = dk.zeros([8, 32, 32, 3]);

// One label is missing. Change 7 to 8, and run again.
const labels = dk.range(0, 7);
console.log('shapes', images.shape, labels.shape);

dk.assertShapes([
  [images, ['N', 'Height', 'Width', 3]],
  [labels, ['N']],
]);
console.log('Every image has a label.');
