// Which values go to which result, for any set of axes of a dense or ragged tensor. Neighbouring
// axes are merged, and nothing is transposed.
#pragma once

#include <cstdint>
#include <span>

#include "core/shape.h"

namespace deckle {

// `batches` matrices that lie end to end from value `input`. The rows of each fold into `width`
// results, which lie end to end from result `output`.
struct Piece {
  int32_t input = 0;
  int32_t output = 0;
  int32_t batches = 1;
  int32_t rows = 1;
  int32_t width = 1;
  int32_t stride = 1;
  // For runs of different lengths: where each starts, counted from `input`.
  const int32_t* splits = nullptr;

  // Whether each batch is one run of neighbouring values.
  bool isRuns() const { return stride == 1; }

  int32_t startOf(int32_t batch) const {
    return input + (splits != nullptr ? splits[batch] : batch * rows * stride);
  }

  int32_t rowsOf(int32_t batch) const {
    return splits != nullptr ? splits[batch + 1] - splits[batch] : rows;
  }
};

// Some results, with all the values that go to them. A piece's `output` counts from `first`.
struct Tile {
  int32_t first;
  int32_t outputs;
  std::span<const Piece> pieces;

  // How many values go to each result, if that is known to be the same for all. Or else -1.
  int32_t valuesEach() const {
    if (pieces.size() != 1 || pieces[0].splits != nullptr) return -1;
    return pieces[0].batches * pieces[0].width == outputs ? pieces[0].rows : -1;
  }
};

class ReductionPlan {
 public:
  ReductionPlan(Value x, AxisSet axes);

  int32_t outputs() const { return outputs_; }

  // In the order of the values.
  const List<Piece>& pieces() const { return pieces_; }

  // Tiles are small where they can be, so that totals and second passes stay in the cache.
  int32_t largestTile() const;
  int32_t tileCount() const;

  // `storage` holds the tile's piece, where it is cut from a larger one.
  Tile tile(int32_t index, Piece& storage) const;

  template <class Visit>
  void forEachTile(Visit visit) const {
    Piece storage;
    for (int32_t i = 0, count = tileCount(); i < count; ++i) visit(tile(i, storage));
  }

  // The reduced tensor, over a leaf with one value for each output.
  Value finish(Value leaf, bool keepDims) const;

 private:
  struct Targets;
  struct Group;

  void keepLists(Value lists, Targets& targets);
  void planTrailingAxes(int32_t firstReduced);
  void planRows(int32_t lastRagged, Targets& targets);
  List<Group> groupsBelow(int32_t axis, Group first) const;
  void addPieces(std::span<const Group> groups, int32_t input, int32_t output);
  void chooseTiles();

  List<Value> levels_;
  AxisSet axes_;
  List<Value> keptLists_;
  List<Piece> pieces_;
  int32_t outputs_ = 1;
  int32_t tileBatches_ = 0;  // 0 if the plan is one tile
  int32_t tileWidth_ = 0;
};

}  // namespace deckle
