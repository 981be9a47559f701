// Quantiles by selection.
#pragma once

#include <cstdint>

#include "kernels/order/keys.h"

namespace deckle::kernels {

// Copies the run's float32 or float64 values that are not null, and gives how many there were.
int32_t copyPresent(const Keys& keys, KeyRun run, double* out);

// Fractions from 0 to 1, and their indices in rising order.
struct Fractions {
  const double* values;
  const int32_t* rising;
  int32_t count;
};

// out[i * outStride] is the quantile at fraction i, or NaN if there are no values or one is NaN.
// It reorders `values`. `ranks` is scratch, two for each fraction.
void quantilesOf(double* values, int32_t count, Fractions fractions, int32_t* ranks, double* out,
                 int32_t outStride);

}  // namespace deckle::kernels
