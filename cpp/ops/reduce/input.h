// Brings a leaf to a form that the folds take: no nulls, and a dtype that has kernels.
#pragma once

#include "core/column.h"

namespace deckle {

// The leaf with no mask if it has no nulls, and with NaN as null if asked.
Value withSkipped(Value leaf, bool skipNan);

// The leaf's mask as a bool leaf, or null.
Value validityLeaf(Value leaf);

// The narrowest of uint8, int32, int64, uint64, float32 and float64 that holds the dtype.
DType tunedDType(DType dtype);

// The bits of `value`, saturated to the dtype.
uint64_t saturatedBits(double value, DType dtype);

// Sets `count` values to `value`, saturated to the dtype.
void fillWith(double value, DType dtype, int32_t count, void* out);

// The leaf in `dtype`, with `identity`, saturated, in place of its nulls.
Value foldable(Value leaf, DType dtype, double identity);

// Converts totals to the results' dtype. If `exact`, one that does not fit throws.
void storeTotals(DType from, const void* totals, int32_t count, DType to, bool exact, void* out);

}  // namespace deckle
