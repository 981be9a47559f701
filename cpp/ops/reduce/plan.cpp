#include "ops/reduce/plan.h"

#include <new>

#include "ops/reduce/general_plan.h"

namespace deckle {

ReductionPlan::ReductionPlan(Value x, AxisSet axes) : x_(x), axes_(axes) {
  if (!planOneMatrix()) {
    general_ = new (allocateScratch(sizeof(GeneralPlan))) GeneralPlan(x, axes);
    pieces_ = general_->pieces();
    outputs_ = general_->outputs();
    values_ = elementOf(x)->count;
  }
  chooseTiles();
}

// The axes must be kept, reduced and kept, in that order, and none of them empty.
bool ReductionPlan::planOneMatrix() {
  Piece& piece = onlyPiece_;
  Value level = x_;
  AxisSet left = axes_;
  const auto takeAxes = [&](auto belongs) {
    int32_t size = 1;
    for (; level->isUniform() && level->size > 0 && belongs(); level = level->child, left >>= 1) {
      size *= level->size;
    }
    return size;
  };
  piece.batches = takeAxes([&] { return (left & 1) == 0; });
  piece.rows = takeAxes([&] { return (left & 1) != 0; });
  piece.width = takeAxes([&] { return left == 0; });
  if (level->isList()) return false;
  piece.stride = piece.width;
  piece.step = piece.rows * piece.width;
  pieces_ = {&piece, 1};
  outputs_ = piece.outputs();
  values_ = level->count;
  return true;
}

Value ReductionPlan::finish(Value leaf, bool keepDims) const {
  if (general_ != nullptr) return general_->finish(leaf, keepDims);
  Value result = nullptr;
  Value* link = &result;
  int32_t count = 1;
  AxisSet left = axes_;
  for (Value level = x_; level->isList(); level = level->child, left >>= 1) {
    const bool reduced = (left & 1) != 0;
    if (reduced && !keepDims) continue;
    Column* lists =
        make(Column{.kind = Kind::Uniform, .count = count, .size = reduced ? 1 : level->size});
    *std::exchange(link, &lists->child) = lists;
    count *= lists->size;
  }
  *link = leaf;
  return result;
}

}  // namespace deckle
