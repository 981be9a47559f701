#include "bindings/expose.h"
#include "ops/partition.h"
#include "ops/ragged/dimensions.h"
#include "ops/ragged/padding.h"
#include "ops/records/fields.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(member_ops) {
  expose<fromRowLengths>("fromRowLengths");
  expose<fromValueRowids>("fromValueRowids");
  expose<fromUniformRowLength>("fromUniformRowLength");
  expose<valueRowids>("valueRowids");
  expose<boundingShape>("boundingShape");
  expose<checkLengths>("checkLengths");
  expose<mergeDims>("mergeDims");
  expose<withValuesBelow>("withValuesBelow");
  expose<toTensor>("toTensor");
  expose<fromTensor>("fromTensor");
  expose<padBatch>("padBatch");
  expose<unpad>("unpad");
  expose<fitField>("fitField");
  expose<fromFields>("fromFields");
}

}  // namespace deckle::bindings
