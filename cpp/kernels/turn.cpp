#include "kernels/turn.h"

#include <array>

#include "kernels/square.h"

namespace deckle::kernels {
namespace {

template <class T, int32_t kLength>
void deinterleave(const T* values, int32_t count, int32_t stride, T* out) {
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

// The last square overlaps the one before it. `loadAt(run, offset)` counts in bytes.
template <class T, class LoadAt>
HWY_INLINE void turnSquares(const Runs& runs, int32_t stride, T* out, LoadAt loadAt) {
  constexpr int32_t kSize = kLanes<T>;
  const int32_t count = runs.count;
  const int32_t runBytes = runs.length * int32_t{sizeof(T)};
  const int32_t strideBytes = stride * int32_t{sizeof(T)};
  for (int32_t i = 0; i < count; i += kSize) {
    const int32_t first = std::min(i, count - kSize);
    auto* square = reinterpret_cast<std::byte*>(out + first);
    for (int32_t offset = 0; offset < runBytes; offset += 16, square += kSize * strideBytes) {
      transposeSquare<T>([&](int32_t k) { return loadAt(first + k, offset); }, strideBytes, square);
    }
  }
}

template <class T>
void turnUneven(const std::byte* values, const Runs& runs, T filler, int32_t stride, T* out) {
  constexpr int32_t kLongest = kFewRows * sizeof(T);
  static constexpr auto kOnesThenZeros = [] {
    std::array<uint8_t, 2 * kLongest> bytes{};
    std::fill_n(bytes.begin(), kLongest, 0xff);
    return bytes;
  }();
  const auto padding = hn::BitCast(Tag<uint8_t>(), splat(filler));
  const int32_t* HWY_RESTRICT splits = runs.splits;
  const int32_t origin = splits[0];
  turnSquares(runs, stride, out, [&](int32_t run, int32_t offset) {
    const int32_t bytes = (splits[run + 1] - splits[run]) * int32_t{sizeof(T)};
    const auto inside = load(kOnesThenZeros.data() + (kLongest + offset - bytes));
    const auto lanes = loadBytes(values + (splits[run] - origin) * sizeof(T) + offset);
    return hn::IfVecThenElse(inside, lanes, padding);
  });
}

template <class T>
void turnItems(const void* values, const Runs& runs, uint64_t filler, int32_t stride, void* rows) {
  const auto* bytes = static_cast<const std::byte*>(values);
  auto* out = static_cast<T*>(rows);
  if (runs.splits != nullptr) {
    turnUneven(bytes, runs, static_cast<T>(filler), stride, out);
  } else if (runs.length <= 4 && sizeof(T) < 8) {
    const auto kernel = runs.length == 2   ? deinterleave<T, 2>
                        : runs.length == 3 ? deinterleave<T, 3>
                                           : deinterleave<T, 4>;
    kernel(static_cast<const T*>(values), runs.count, stride, out);
  } else {
    const int32_t step = runs.length * int32_t{sizeof(T)};
    turnSquares(runs, stride, out, [&](int32_t run, int32_t offset) {
      return loadBytes(bytes + run * step + offset);
    });
  }
}

}  // namespace

void turnRuns(const void* values, const Runs& runs, int32_t width, uint64_t filler, int32_t stride,
              void* out) {
  const auto kernel = width == 1   ? turnItems<uint8_t>
                      : width == 4 ? turnItems<uint32_t>
                                   : turnItems<uint64_t>;
  kernel(values, runs, filler, stride, out);
}

}  // namespace deckle::kernels
