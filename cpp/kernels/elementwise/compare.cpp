#include "kernels/elementwise/loops.h"

namespace deckle::kernels {
namespace {

using Equal = decltype([](auto a, auto b) { return hn::Eq(a, b); });
using NotEqual = decltype([](auto a, auto b) { return hn::Ne(a, b); });
using Less = decltype([](auto a, auto b) { return hn::Lt(a, b); });
using LessEqual = decltype([](auto a, auto b) { return hn::Le(a, b); });

template <class T>
Elementwise kernelOf(Comparison op) {
  if (op == Comparison::Equal) return mapToBools<Wrapping<T>, Equal>;
  if (op == Comparison::NotEqual) return mapToBools<Wrapping<T>, NotEqual>;
  return op == Comparison::Less ? mapToBools<T, Less> : mapToBools<T, LessEqual>;
}

// A number as the float64 nearest to it, and what that leaves out.
struct Rounded {
  double nearest;
  double rest;
};

template <class T>
Rounded roundInteger(T value) {
  // Without its low 11 bits, any 64-bit integer is a float64.
  const T low = value & 0x7ff;
  const auto nearest = static_cast<double>(value);
  return {nearest, (static_cast<double>(value - low) - nearest) + static_cast<double>(low)};
}

Rounded roundedAt(DType type, const void* values, int32_t i) {
  if (type == DType::Int64) return roundInteger(static_cast<const int64_t*>(values)[i]);
  if (type == DType::Uint64) return roundInteger(static_cast<const uint64_t*>(values)[i]);
  return {static_cast<const double*>(values)[i], 0};
}

}  // namespace

Elementwise comparisonKernel(Comparison op, DType type) {
  if (type == DType::Uint8) return kernelOf<uint8_t>(op);
  return visitKernelType(type, [&]<class T>(T) { return kernelOf<T>(op); });
}

void orderExactly(DType aType, const void* a, DType bType, const void* b, int32_t count,
                  double* out) {
  for (int32_t i = 0; i < count; ++i) {
    const Rounded x = roundedAt(aType, a, i);
    const Rounded y = roundedAt(bType, b, i);
    out[i] = x.nearest == y.nearest ? x.rest - y.rest : x.nearest - y.nearest;
  }
}

// The order of UTF-8 bytes is the order of code points.
void orderStrings(Strings a, Strings b, int32_t count, double* out) {
  for (int32_t i = 0; i < count; ++i) {
    const int32_t* xSpan = a.splits + a.entries[i];
    const int32_t* ySpan = b.splits + b.entries[i];
    const uint8_t* x = a.bytes + xSpan[0];
    const uint8_t* y = b.bytes + ySpan[0];
    const int32_t xLength = xSpan[1] - xSpan[0];
    const int32_t yLength = ySpan[1] - ySpan[0];
    const int32_t shared = std::min(xLength, yLength);
    const int32_t at =
        findFirst<uint8_t>(shared, [&](int32_t j) { return hn::Ne(load(x + j), load(y + j)); });
    out[i] = at < shared ? x[at] - y[at] : xLength - yLength;
  }
}

}  // namespace deckle::kernels
