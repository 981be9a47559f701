// What each reduction computes, one tile at a time.
#pragma once

#include "ops/reduce/plan.h"
#include "ops/reduce/reduce.h"

namespace deckle {

class Reducer {
 public:
  // `leaf` has been through withSkipped.
  Reducer(Reduction reduction, Value leaf, DType result, int32_t largestTile);

  // Writes the tile's results, in the result's dtype.
  void reduceTile(const Tile& tile, void* out);

 private:
  // Each leaves its results in totals_, or where it is told to, and gives their dtype.
  DType sum(const Tile& tile);
  DType mean(const Tile& tile);
  DType extreme(const Tile& tile, bool largest, void* totals);
  DType truth(const Tile& tile);
  DType variance(const Tile& tile);
  DType byteVariance(const Tile& tile);
  DType logSumExp(const Tile& tile);
  DType euclideanNorm(const Tile& tile);
  DType totalsOf(const Tile& tile);

  // Sums and means of a few float32 values need no wider totals. False if they overflowed.
  bool sumFewFloats(const Tile& tile, float* totals);

  // The quick second pass, from the float32 centers in spare_. False if it was not accurate.
  bool varianceInFloat32(const Tile& tile);

  // `isCounted` says that counts_ already holds this tile's counts.
  void divideByCounts(const Tile& tile, double* totals, bool isCounted = true);

  // Room for one float64 for each result of a tile, made on first use.
  double* room(double*& slot) const;

  Reduction reduction_;
  DType input_;
  DType result_;
  int32_t largestTile_;
  Value valid_;
  Value values_;
  Value valuesWithNan_ = nullptr;
  double* totals_ = nullptr;
  double* counts_ = nullptr;
  double* centers_ = nullptr;
  double* spare_ = nullptr;
};

}  // namespace deckle
