#include "bindings/expose.h"
#include "ops/array/array.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(array_ops) {
  expose<fitElements>("fitElements");
  expose<zeroElement>("zeroElement");
  expose<joinElements>("joinElements");
}

}  // namespace deckle::bindings
