// argMax and argMin: the extreme first, at the speed of a reduction, and then its place.

#include <limits>

#include "ops/reduce/input.h"
#include "ops/reduce/reduce.h"
#include "ops/reduce/traverse.h"
#include "ops/types/cast.h"

namespace deckle {
namespace {

// A result is -1 if it has no values. A null's stand-in can tie with a real value, but not beat
// one, so where a null won, the first value that is not null is the answer.
void passOverNulls(const Piece& piece, Value leaf, int32_t* out) {
  for (int32_t batch = 0; batch < piece.batches; ++batch) {
    const int32_t start = piece.startOf(batch);
    const int32_t rows = piece.rowsOf(batch);
    for (int32_t j = 0; j < piece.width; ++j) {
      int32_t& row = out[piece.output + batch * piece.width + j];
      while (row < rows && !leaf->isValid(start + row * piece.stride + j)) ++row;
      if (row >= rows) row = -1;
    }
  }
}

}  // namespace

Value argExtreme(Value x, bool largest, std::optional<int32_t> givenAxis, bool skipNan) {
  const Value leaf = withSkipped(orderedLeaf(x), skipNan);
  const int32_t axis = requiredAxis(givenAxis, x);
  const Value lists = levelAt(x, axis);
  if (!isDense(lists->child)) {
    invalid("axis {} of shape {} has a ragged axis below it; use the last axis", axis, shapeOf(x));
  }
  if (lists->isUniform() && lists->size == 0)
    invalid("axis {} of shape {} is empty", axis, shapeOf(x));

  const DType dtype = tunedDType(leaf->dtype);
  const double infinity = std::numeric_limits<double>::infinity();
  const Value values = foldable(leaf, dtype, largest ? -infinity : infinity);
  const kernels::Fold& fold = (largest ? kernels::maximumFold : kernels::minimumFold)(dtype);

  const ReductionPlan plan(x, AxisSet{1} << axis);
  const Value results = newLeaf(DType::Int32, plan.outputs());
  void* extremes = allocateScratch(int64_t{plan.largestTile()} * widthOf(dtype));
  plan.forEachTile([&](const Tile& tile) {
    int32_t* out = results->data.as<int32_t>() + tile.first;
    fillWith(-1, DType::Int32, tile.outputs, out);
    foldTile(tile, fold, values, extremes);
    locateTile(tile, values, extremes, out);
    for (const Piece& piece : tile.pieces) {
      if (leaf->valid || piece.splits != nullptr) passOverNulls(piece, leaf, out);
    }
  });
  return plan.finish(results, false);
}

}  // namespace deckle
