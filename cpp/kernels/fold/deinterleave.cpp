#include "kernels/fold.h"
#include "kernels/simd.h"

namespace deckle::kernels {
namespace {

template <class T, int32_t kLength>
void deinterleaveRuns(const T* values, int32_t count, int32_t stride, T* out) {
  const Tag<T> d;
  for (int32_t i = 0; i < count; i += kLanes<T>, values += kLength * kLanes<T>) {
    Vec<T> rows[kLength];
    if constexpr (kLength == 2) {
      hn::LoadInterleaved2(d, values, rows[0], rows[1]);
    } else if constexpr (kLength == 3) {
      hn::LoadInterleaved3(d, values, rows[0], rows[1], rows[2]);
    } else {
      hn::LoadInterleaved4(d, values, rows[0], rows[1], rows[2], rows[3]);
    }
#pragma clang loop unroll(full)
    for (int32_t k = 0; k < kLength; ++k) store(rows[k], out + k * stride + i);
  }
}

template <class T>
void deinterleaveItems(const void* values, int32_t count, int32_t length, int32_t stride,
                       void* out) {
  const auto kernel = length == 2   ? deinterleaveRuns<T, 2>
                      : length == 3 ? deinterleaveRuns<T, 3>
                                    : deinterleaveRuns<T, 4>;
  kernel(static_cast<const T*>(values), count, stride, static_cast<T*>(out));
}

}  // namespace

void deinterleave(const void* values, int32_t count, int32_t length, int32_t width, int32_t stride,
                  void* out) {
  const auto kernel = width == 1   ? deinterleaveItems<uint8_t>
                      : width == 4 ? deinterleaveItems<uint32_t>
                                   : deinterleaveItems<uint64_t>;
  kernel(values, count, length, stride, out);
}

}  // namespace deckle::kernels
