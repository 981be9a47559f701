#include "bindings/expose.h"
#include "ops/decode/beam.h"
#include "ops/decode/gather_tree.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(beam_ops) {
  expose<beamStart>("beamStart");
  expose<beamStep>("beamStep");
  expose<beamResults>("beamResults");
  expose<gatherTree>("gatherTree");
}

}  // namespace deckle::bindings
