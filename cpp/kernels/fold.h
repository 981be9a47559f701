// The two loops that every reduction ends in: fold runs, and accumulate rows.
#pragma once

#include <cstdint>

#include "core/dtype.h"

namespace deckle::kernels {

// `count` runs of values that lie end to end: all of one length, or else cut at `splits`.
struct Runs {
  int32_t count;
  int32_t length;
  const int32_t* splits = nullptr;
};

// `rows` rows of `width` values, which start `stride` values apart.
struct Rows {
  int32_t rows;
  int32_t width;
  int32_t stride;
};

inline constexpr int32_t kWidestRows = 2048;

// One way to fold values of one dtype into totals, which the caller starts at `identity`. Some
// folds subtract a center from each value first: there is one for each total.
struct Fold {
  DType total;
  DType center;
  double identity;  // saturated to the totals' dtype
  void (*runs)(const void* values, Runs runs, const void* centers, void* totals);
  void (*columns)(const void* values, Rows rows, const void* centers, void* totals);
  void (*merge)(const void* partials, int32_t count, void* totals);
};

// float32, float64 and uint8 give float64 totals; int32 and int64 give int64 ones. The float32 sum
// is within 1e-6 of the sum of magnitudes, but its partial sums may overflow where the wide one's
// do not.
const Fold& sumFold(DType type);
const Fold& wideFloat32SumFold();

// With float32 totals. It is as accurate as sumFold for up to this many values.
inline constexpr int32_t kLongestShortSum = 32;
const Fold& shortFloat32SumFold();

// float32 and float64 give float64 totals; int64 wraps.
const Fold& productFold(DType type);

// Counts in float64, for a dtype of 1, 4 or 8 bytes.
const Fold& nonzeroFold(DType type);

// For float32, float64, uint8, int32, int64 and uint64. NaN wins.
const Fold& minimumFold(DType type);
const Fold& maximumFold(DType type);

// The sum of (value - center)^2 in float64, for float32, float64, int32 and uint8. The last has
// int32 centers, and is exact.
const Fold& squaredDeviationFold(DType type);
const Fold& squaredDeviationSkippingNanFold();

// In float32 lanes, from float32 centers: as accurate as sumFold, if no square overflows or
// vanishes.
const Fold& float32SquaredDeviationFold();

// The sum of value - center in float64, for floats. It skips NaN.
const Fold& deviationFold(DType type);

// The sum of exp(value - center), for floats whose center is their finite maximum.
const Fold& exponentialFold(DType type);

// Finds the first place, in each run or column, of its target or of a NaN. Where there is none, a
// run gives its length and a column INT32_MAX.
struct Locate {
  void (*runs)(const void* values, Runs runs, const void* targets, int32_t* out);
  void (*columns)(const void* values, Rows rows, const void* targets, int32_t* out);
};

// For the dtypes of minimumFold.
const Locate& locateKernels(DType type);

inline constexpr int32_t kLongestInterleaved = 4;

// Turns `count` runs of 2 to kLongestInterleaved values into rows that start `stride` apart, so
// that a vector holds one value from each of several runs. It writes whole vectors.
void deinterleave(const void* values, int32_t count, int32_t length, int32_t width, int32_t stride,
                  void* out);

}  // namespace deckle::kernels
