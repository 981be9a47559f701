// Sums and products.

#include "kernels/fold/driver.h"

namespace deckle::kernels {
namespace {

template <class T>
struct Product : Unbounded<T, T{1}> {
  template <class V>
  static HWY_INLINE V combine(V total, V more) {
    return hn::Mul(total, more);
  }
};

struct Bytes : Unchanged<uint8_t, uint16_t> {
  static HWY_INLINE Vec<uint16_t> readBytes(const uint8_t* values) {
    return hn::SumsOf2(load(values));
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
      return kFold<ByteSum, Bytes>;
    case DType::Int32:
      return kFold<Sum<int64_t>, Unchanged<int32_t, int64_t>>;
    default:
      return kFold<Sum<int64_t>, Unchanged<int64_t>>;
  }
}

const Fold& wideFloat32SumFold() { return kFold<Sum<double>, Unchanged<float, double>>; }

const Fold& productFold(DType type) {
  if (type == DType::Float32) return kFold<Product<double>, Unchanged<float, double>>;
  if (type == DType::Float64) return kFold<Product<double>, Unchanged<double>>;
  return kFold<Product<int64_t>, Unchanged<int64_t>>;
}

}  // namespace deckle::kernels
