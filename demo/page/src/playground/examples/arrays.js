import * as dk from 'deckle';

// A stand-in for a model whose answers vary in length.
const model = async (step) => dk.range(0, step + 1).square();

const steps = new dk.TensorArray('int32', {
  size: 0,
  dynamicSize: true,
  inferShape: false,
});
for (let step = 0; step < 3; step++) {
  steps.write(step, await model(step));
}

console.log('size', steps.size());
console.log('joined', steps.concat());
console.log('as rows', steps.toRagged());
