// An Emscripten library. With a heap of more than 2 GB, Embind calls into wasm through a wrapper that
// spreads its arguments, only to make a returned pointer unsigned. Every function here returns an
// unsigned integer, which Embind converts in any case, so the wrapper is left out.

/* global addToLibrary, wasmTable */

addToLibrary({
  $getDynCaller__deps: ['$wasmTable'],
  $getDynCaller: (signature, pointer) => wasmTable.get(pointer),
});
