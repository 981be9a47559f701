// Prints how long a new process takes to import the package, and then to run its first op.

const before = performance.now();
const dk = await import('../../../dist/node.mjs');
const imported = performance.now();
const sum = dk.reduceSum([1, 2, 3]).item();
const answered = performance.now();

if (sum !== 6) throw new Error(`the first op gave ${sum}`);
console.log(JSON.stringify({ importMs: imported - before, firstOpMs: answered - imported }));
