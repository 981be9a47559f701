#include "bindings/expose.h"
#include "ops/partition.h"
#include "ops/types/cast.h"
#include "ops/types/nulls.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(value_ops) {
  expose<cast>("cast");
  expose<convertExactly>("convertExactly");
  expose<isNull>("isNull");
  expose<fillNull>("fillNull");
  expose<fromRowSplits>("fromRowSplits");
  expose<rowSplits>("rowSplits");
  expose<rowLengths>("rowLengths");
  expose<rowAt>("rowAt");
}

}  // namespace deckle::bindings
