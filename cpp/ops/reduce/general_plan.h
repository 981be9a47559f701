// The pieces of any set of axes of a dense or ragged tensor, and the lists of its result.
#pragma once

#include "ops/reduce/plan.h"

namespace deckle {

class GeneralPlan {
 public:
  GeneralPlan(Value x, AxisSet axes);

  int32_t outputs() const { return outputs_; }
  std::span<const Piece> pieces() const { return pieces_; }
  Value finish(Value leaf, bool keepDims) const;

 private:
  struct Targets;
  struct Group;

  void keepLists(Value lists, Targets& targets);
  void planTrailingAxes(int32_t firstReduced);
  void planRows(int32_t lastRagged, Targets& targets);
  List<Group> groupsBelow(int32_t axis, Group first) const;
  void addPieces(std::span<const Group> groups, int32_t input, int32_t output);

  List<Value> levels_;
  AxisSet axes_;
  List<Value> keptLists_;
  List<Piece> pieces_;
  int32_t outputs_ = 1;
};

}  // namespace deckle
