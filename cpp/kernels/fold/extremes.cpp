// Minimum and maximum.

#include "kernels/fold/driver.h"

namespace deckle::kernels {
namespace {

template <class T, bool kLargest>
struct Extreme {
  using Lane = T;
  using Total = T;
  using Limits = std::numeric_limits<T>;
  static constexpr int32_t kDepth = 1 << 16;
  static constexpr T kLowest = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
  static constexpr T kHighest = Limits::has_infinity ? Limits::infinity() : Limits::max();
  static constexpr T kIdentity = kLargest ? kLowest : kHighest;

  // On wasm, Min and Max give their second operand if either is NaN. So a NaN total stays, and a
  // new NaN comes in as a mask of all ones, which is a NaN too.
  template <class V>
  static HWY_INLINE V combine(V total, V more) {
    const V best = kLargest ? hn::Max(more, total) : hn::Min(more, total);
    if constexpr (std::is_floating_point_v<T>) {
      return hn::Or(best, hn::VecFromMask(hn::DFromV<V>(), hn::Ne(more, more)));
    } else {
      return best;
    }
  }
};

template <bool kLargest>
const Fold& extremeFold(DType type) {
  switch (type) {
    case DType::Float32:
      return kFold<Extreme<float, kLargest>, Unchanged<float>>;
    case DType::Float64:
      return kFold<Extreme<double, kLargest>, Unchanged<double>>;
    case DType::Uint8:
      return kFold<Extreme<uint8_t, kLargest>, Unchanged<uint8_t>>;
    case DType::Int32:
      return kFold<Extreme<int32_t, kLargest>, Unchanged<int32_t>>;
    case DType::Int64:
      return kFold<Extreme<int64_t, kLargest>, Unchanged<int64_t>>;
    default:
      return kFold<Extreme<uint64_t, kLargest>, Unchanged<uint64_t>>;
  }
}

}  // namespace

const Fold& minimumFold(DType type) { return extremeFold<false>(type); }
const Fold& maximumFold(DType type) { return extremeFold<true>(type); }

}  // namespace deckle::kernels
