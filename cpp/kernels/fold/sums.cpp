// Sums, products and counts.

#include "kernels/fold/driver.h"

namespace deckle::kernels {
namespace {

template <class T>
struct Product {
  using Lane = T;
  using Total = T;
  static constexpr int32_t kDepth = 1 << 16;
  static constexpr T kIdentity = 1;

  template <class V>
  static HWY_INLINE V combine(V total, V more) {
    return hn::Mul(total, more);
  }
};

template <class InType>
struct Nonzero {
  using In = InType;
  static constexpr bool kCentered = false;

  template <class Lane>
  static HWY_INLINE Vec<Lane> lanes(const In* values, Vec<Lane> /*center*/) {
    if constexpr (sizeof(In) == 1) {
      return hn::Min(loadAs<Lane>(values), splat(Lane{1}));
    } else {
      const auto nonzero = hn::Ne(load(values), hn::Zero(Tag<In>()));
      return hn::IfThenElseZero(hn::RebindMask(Tag<Lane>(), nonzero), splat(Lane{1}));
    }
  }
};

}  // namespace

const Fold& sumFold(DType type) {
  switch (type) {
    case DType::Float32:
      return kFold<Float32Sum, Unchanged<float>>;
    case DType::Float64:
      return kFold<Sum<double>, Unchanged<double>>;
    case DType::Uint8:
      return kFold<ByteSum, Unchanged<uint8_t>>;
    case DType::Int32:
      return kFold<Sum<int64_t>, Unchanged<int32_t>>;
    default:
      return kFold<Sum<int64_t>, Unchanged<int64_t>>;
  }
}

const Fold& wideFloat32SumFold() { return kFold<Sum<double>, Unchanged<float>>; }

const Fold& shortFloat32SumFold() { return kFold<Sum<float>, Unchanged<float>>; }

const Fold& productFold(DType type) {
  if (type == DType::Float32) return kFold<Product<double>, Unchanged<float>>;
  if (type == DType::Float64) return kFold<Product<double>, Unchanged<double>>;
  return kFold<Product<int64_t>, Unchanged<int64_t>>;
}

const Fold& nonzeroFold(DType type) {
  if (type == DType::Float32) return kFold<Float32Sum, Nonzero<float>>;
  if (type == DType::Float64) return kFold<Sum<double>, Nonzero<double>>;
  if (widthOf(type) == 1) return kFold<ByteSum, Nonzero<uint8_t>>;
  if (widthOf(type) == 4) return kFold<Float32Sum, Nonzero<int32_t>>;
  return kFold<Sum<double>, Nonzero<int64_t>>;
}

}  // namespace deckle::kernels
