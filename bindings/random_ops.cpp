#include "bindings/expose.h"
#include "ops/decode/sample.h"
#include "ops/random/crop.h"
#include "ops/random/random.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(random_ops) {
  expose<randomUniform>("randomUniform");
  expose<randomShuffle>("randomShuffle");
  expose<randomCategorical>("randomCategorical");
  expose<sampleLogits>("sampleLogits");
  expose<randomCrop>("randomCrop");
  expose<randomCropOffsets>("randomCropOffsets");
  expose<crop>("crop");
  expose<centerCrop>("centerCrop");
}

}  // namespace deckle::bindings
