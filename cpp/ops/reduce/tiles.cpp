// Cuts a plan of one piece, or of none, into tiles.

#include <algorithm>

#include "kernels/fold.h"
#include "ops/reduce/plan.h"

namespace deckle {
namespace {

constexpr int32_t kTileOutputs = kernels::kWidestRows;
constexpr int32_t kTileValues = 32 * 1024;

constexpr int32_t divideUp(int32_t count, int32_t size) { return (count - 1) / size + 1; }

}  // namespace

void ReductionPlan::chooseTiles() {
  if (pieces_.size() != 1) return;
  const Piece& piece = pieces_[0];
  if (piece.batches * piece.width != outputs_) return;
  tileWidth_ = std::min(piece.width, kTileOutputs);
  const int32_t batchValues = std::max(piece.rows * piece.width, 1);
  const int32_t batches = std::min(kTileOutputs / piece.width, kTileValues / batchValues);
  tileBatches_ = std::clamp(batches, 1, piece.batches);
}

int32_t ReductionPlan::largestTile() const {
  if (pieces_.empty()) return std::min(outputs_, kTileOutputs);
  return tileBatches_ == 0 ? outputs_ : tileBatches_ * tileWidth_;
}

int32_t ReductionPlan::tileCount() const {
  if (pieces_.empty()) return divideUp(outputs_, kTileOutputs);
  if (tileBatches_ == 0) return 1;
  return divideUp(pieces_[0].batches, tileBatches_) * divideUp(pieces_[0].width, tileWidth_);
}

Tile ReductionPlan::tile(int32_t index, Piece& storage) const {
  if (pieces_.empty()) {
    const int32_t first = index * kTileOutputs;
    return {first, std::min(kTileOutputs, outputs_ - first), pieces_};
  }
  if (tileBatches_ == 0) return {0, outputs_, pieces_};
  const Piece& whole = pieces_[0];
  const int32_t across = divideUp(whole.width, tileWidth_);
  const int32_t batch = index / across * tileBatches_;
  const int32_t column = index % across * tileWidth_;
  storage = whole;
  storage.batches = std::min(tileBatches_, whole.batches - batch);
  storage.width = std::min(tileWidth_, whole.width - column);
  if (whole.splits != nullptr) {
    storage.splits += batch;
  } else {
    storage.input += batch * whole.rows * whole.stride + column;
  }
  return {batch * whole.width + column, storage.batches * storage.width, {&storage, 1}};
}

}  // namespace deckle
