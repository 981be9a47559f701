#include "bindings/expose.h"
#include "ops/elementwise/elementwise.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(elementwise_ops) {
  expose<arithmetic>("arithmetic");
  expose<compare>("compare");
  expose<unary>("unary");
  expose<clipByValue>("clipByValue");
  expose<logical>("logical");
  expose<choose>("choose");
  expose<positionsOfTrue>("positionsOfTrue");
}

}  // namespace deckle::bindings
