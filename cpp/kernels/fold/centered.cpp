// The second passes of variance and logsumexp, which measure each value from a center.

#include "kernels/exp.h"
#include "kernels/fold/driver.h"

namespace deckle::kernels {
namespace {

// In float64 lanes, the squares of float32 values neither overflow nor vanish.
template <class InType, bool kSquared, bool kSkipsNan>
struct Deviation {
  using In = InType;
  static constexpr bool kCentered = true;

  template <class Lane>
  static HWY_INLINE Vec<Lane> lanes(const In* values, Vec<Lane> center) {
    auto deviation = hn::Sub(loadAs<Lane>(values), center);
    if constexpr (kSkipsNan)
      deviation = hn::IfThenElseZero(hn::Eq(deviation, deviation), deviation);
    return kSquared ? hn::Mul(deviation, deviation) : deviation;
  }
};

template <class InType>
struct Exponential {
  using In = InType;
  static constexpr bool kCentered = true;

  template <class Lane>
  static HWY_INLINE Vec<Lane> lanes(const In* values, Vec<Lane> center) {
    return expUpToZero<Lane>(hn::Sub(load(values), center));
  }
};

template <class In>
constexpr const Fold& kSquares = kFold<Sum<double>, Deviation<In, true, false>>;

}  // namespace

const Fold& squaredDeviationFold(DType type) {
  if (type == DType::Float32) return kSquares<float>;
  if (type == DType::Float64) return kSquares<double>;
  if (type == DType::Int32) return kSquares<int32_t>;
  return kFold<Sum<int32_t, double>, Deviation<uint8_t, true, false>>;
}

const Fold& squaredDeviationSkippingNanFold() {
  return kFold<Sum<double>, Deviation<double, true, true>>;
}

const Fold& float32SquaredDeviationFold() {
  return kFold<Float32Sum, Deviation<float, true, false>>;
}

const Fold& deviationFold(DType type) {
  if (type == DType::Float32) return kFold<Sum<double>, Deviation<float, false, true>>;
  return kFold<Sum<double>, Deviation<double, false, true>>;
}

const Fold& exponentialFold(DType type) {
  if (type == DType::Float32) return kFold<Float32Sum, Exponential<float>>;
  return kFold<Sum<double>, Exponential<double>>;
}

}  // namespace deckle::kernels
