#include "bindings/expose.h"
#include "ops/types/validate.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(transfer_ops) {
  expose<validate>("validate");
  expose<clearUnderNulls>("clearUnderNulls");
}

}  // namespace deckle::bindings
