#include "bindings/expose.h"
#include "ops/arrow/arrow.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(arrow_ops) {
  expose<arrow::unpackBits>("arrowUnpackBits");
  expose<arrow::packBits>("arrowPackBits");
  expose<arrow::widenHalves>("arrowWidenHalves");
  expose<arrow::timestamps>("arrowTimestamps");
  expose<arrow::splits>("arrowSplits");
  expose<arrow::withNulls>("arrowWithNulls");
  expose<arrow::lookUp>("arrowLookUp");
  expose<arrow::joinChunks>("arrowJoinChunks");
  expose<arrow::requireUtf8>("arrowRequireUtf8");
}

}  // namespace deckle::bindings
