import * as dk from 'deckle';

const images = dk.zeros([8, 32, 32, 3]);
const labels = dk.range(0, 8);

// A name must stand for one size wherever it appears.
const sizes = dk.assertShapes([
  [images, ['N', 'Side', 'Side', 3]],
  [labels, ['N']],
]);
console.log('sizes', sizes);

// null matches any size, and the tensor passes through.
const checked = dk.checkShape(images, [null, 32, 32, 3]);
console.log('shape', checked.shape);

dk.assertLess(labels, 10);
console.log('in order', labels.isStrictlyIncreasing());
