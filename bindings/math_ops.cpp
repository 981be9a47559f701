#include "bindings/expose.h"
#include "ops/math/matmul.h"
#include "ops/math/softmax.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(math_ops) {
  expose<softmax>("softmax");
  expose<matMul>("matMul");
}

}  // namespace deckle::bindings
