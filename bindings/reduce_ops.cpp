#include "bindings/expose.h"
#include "ops/reduce/reduce.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(reduce_ops) {
  expose<reduce>("reduce");
  expose<argExtreme>("argExtreme");
  expose<cumsum>("cumsum");
  expose<norm>("norm");
  expose<globalNorm>("globalNorm");
}

}  // namespace deckle::bindings
