#include "kernels/elementwise/spread.h"

#include "kernels/simd.h"

namespace deckle::kernels {

void spreadEvenly(const void* from, int32_t rows, int32_t length, int32_t width, void* out) {
  visitWidth(width, [&]<class T>(T) {
    T* to = static_cast<T*>(out);
    for (int32_t row = 0; row < rows; ++row, to += length) {
      const auto item = splat(static_cast<const T*>(from)[row]);
      store(item, to);
      for (int32_t i = kLanes<T>; i < length; i += kLanes<T>) store(item, to + i);
    }
  });
}

void spreadUnevenly(const void* from, const int32_t* ends, int32_t unit, int32_t first,
                    int32_t count, int32_t width, void* out) {
  visitWidth(width, [&]<class T>(T) {
    // Most rows take one step, so their length is never branched on.
    constexpr int32_t kStep = kSpreadExcess / sizeof(T);
    for (int32_t row = 0, at = 0; at < count; ++row) {
      const auto item = splat(static_cast<const T*>(from)[row]);
      const int32_t end = std::min(ends[row] * unit - first, count);
      do {
#pragma clang loop unroll(full)
        for (int32_t i = 0; i < kStep; i += kLanes<T>) store(item, static_cast<T*>(out) + at + i);
        at += kStep;
      } while (at < end);
      at = end;
    }
  });
}

}  // namespace deckle::kernels
