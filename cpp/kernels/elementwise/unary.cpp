#include <hwy/contrib/math/math-inl.h>

#include <cmath>
#include <limits>

#include "kernels/elementwise/loops.h"

namespace deckle::kernels {
namespace {

using Negative = decltype([](auto x, auto) { return hn::Neg(x); });
using Abs = decltype([](auto x, auto) { return hn::Abs(x); });
using Floor = decltype([](auto x, auto) { return hn::Floor(x); });
using Ceil = decltype([](auto x, auto) { return hn::Ceil(x); });
using Round = decltype([](auto x, auto) { return hn::Round(x); });
using Sqrt = decltype([](auto x, auto) { return hn::Sqrt(x); });
using IsNan = decltype([](auto x, auto) { return hn::IsNaN(x); });
using IsInf = decltype([](auto x, auto) { return hn::IsInf(x); });
using IsFinite = decltype([](auto x, auto) { return hn::IsFinite(x); });
using Not = decltype([](auto x, auto) { return hn::Xor(x, splat(uint8_t{1})); });

// Highway's Exp is not made for NaN, or for results near the ends of the range.
template <class T>
struct Exp {
  static constexpr T kSafe = sizeof(T) == 4 ? 87 : 700;

  static HWY_NOINLINE Vec<T> oneByOne(Vec<T> x) {
    T lanes[kLanes<T>];
    store(x, lanes);
    for (T& lane : lanes) lane = static_cast<T>(std::exp(double{lane}));
    return load(lanes);
  }

  HWY_INLINE Vec<T> operator()(Vec<T> x, Vec<T> /*unused*/) const {
    const auto isSafe = hn::Le(hn::Abs(x), splat(kSafe));
    const auto result = hn::Exp(Tag<T>(), hn::IfThenElseZero(isSafe, x));
    if (HWY_LIKELY(hn::AllTrue(Tag<T>(), isSafe))) return result;
    return hn::IfThenElse(isSafe, result, oneByOne(x));
  }
};

// Highway's Log covers positive finite numbers only.
template <class T>
struct Log {
  using Limits = std::numeric_limits<T>;

  HWY_INLINE Vec<T> operator()(Vec<T> x, Vec<T> /*unused*/) const {
    const auto zero = hn::Zero(Tag<T>());
    const auto ofPositive = hn::IfThenElse(hn::IsInf(x), x, hn::Log(Tag<T>(), x));
    const auto ofOthers =
        hn::IfThenElse(hn::Eq(x, zero), splat(-Limits::infinity()), splat(Limits::quiet_NaN()));
    return hn::IfThenElse(hn::Gt(x, zero), ofPositive, ofOthers);
  }
};

template <class T>
Elementwise floatKernel(Unary op) {
  switch (op) {
    case Unary::Floor:
      return mapVectors<T, Floor>;
    case Unary::Ceil:
      return mapVectors<T, Ceil>;
    case Unary::Round:
      return mapVectors<T, Round>;
    case Unary::Sqrt:
      return mapVectors<T, Sqrt>;
    case Unary::Exp:
      return mapVectors<T, Exp<T>>;
    case Unary::Log:
      return mapVectors<T, Log<T>>;
    case Unary::IsNan:
      return mapToBools<T, IsNan>;
    case Unary::IsInf:
      return mapToBools<T, IsInf>;
    default:
      return mapToBools<T, IsFinite>;
  }
}

}  // namespace

Elementwise unaryKernel(Unary op, DType type) {
  if (op == Unary::LogicalNot) return mapVectors<uint8_t, Not>;
  if (op > Unary::Abs) {
    return type == DType::Float32 ? floatKernel<float>(op) : floatKernel<double>(op);
  }
  return visitKernelType(type, [&]<class T>(T) -> Elementwise {
    using Signed = std::conditional_t<std::is_integral_v<T>, hwy::MakeSigned<T>, T>;
    return op == Unary::Abs ? mapVectors<Signed, Abs> : mapVectors<Signed, Negative>;
  });
}

}  // namespace deckle::kernels
