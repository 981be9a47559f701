#include "kernels/softmax.h"

#include <cmath>

#include "kernels/exp.h"

namespace deckle::kernels {
namespace {

template <class T, bool kMultiplies>
struct SpreadLoops {
  static constexpr int32_t kStep = kLanes<T>;

  static HWY_INLINE void combine(const T* values, Vec<T> operand, T* out) {
    store(kMultiplies ? hn::Mul(load(values), operand) : hn::Sub(load(values), operand), out);
  }

  // What a run writes past its end, the next one replaces.
  static void runs(const void* values, const int32_t* splits, int32_t count, const void* operands,
                   void* out) {
    static_assert(4 * sizeof(Vec<T>) == kSpreadOverrun);
    for (int32_t run = 0; run < count; ++run) {
      const auto operand = splat(static_cast<const T*>(operands)[run]);
      const int32_t end = splits[run + 1];
      for (int32_t i = splits[run]; i < end; i += 4 * kStep) {
        const T* from = static_cast<const T*>(values) + i;
        T* to = static_cast<T*>(out) + i;
        combine(from, operand, to);
        combine(from + kStep, operand, to + kStep);
        combine(from + 2 * kStep, operand, to + 2 * kStep);
        combine(from + 3 * kStep, operand, to + 3 * kStep);
      }
    }
  }

  static void columns(const void* values, int32_t rows, int32_t width, const void* operands,
                      void* out) {
    for (int32_t row = 0; row < rows; ++row) {
      const T* from = static_cast<const T*>(values) + row * width;
      T* to = static_cast<T*>(out) + row * width;
      for (int32_t j = 0; j < width; j += kStep) {
        combine(from + j, load(static_cast<const T*>(operands) + j), to + j);
      }
    }
  }

  static constexpr Spread kTable{runs, columns};
};

template <class T>
void exponentials(const void* values, int32_t count, void* out) {
  generate(Tag<T>(), count, static_cast<T*>(out),
           [&](int32_t i) { return expUpToZero<T>(load(static_cast<const T*>(values) + i)); });
}

template <class T>
void reciprocals(const double* sums, int32_t count, void* out) {
  const hn::Rebind<T, Tag<double>> d;
  generate(d, count, static_cast<T*>(out), [&](int32_t i) {
    const auto reciprocal = hn::Div(splat(1.0), load(sums + i));
    if constexpr (std::is_same_v<T, double>) {
      return reciprocal;
    } else {
      return hn::DemoteTo(d, reciprocal);
    }
  });
}

// One for each row, not for each value, and it must keep NaN, which Highway's Log does not.
template <class T>
void logarithms(const double* sums, int32_t count, void* out) {
  for (int32_t i = 0; i < count; ++i) static_cast<T*>(out)[i] = static_cast<T>(std::log(sums[i]));
}

template <class T>
void fillLowest(int32_t count, void* out) {
  generate(Tag<T>(), count, static_cast<T*>(out),
           [](int32_t /*i*/) { return splat(-std::numeric_limits<T>::infinity()); });
}

template <class T>
constexpr SoftmaxKernels kKernels{SpreadLoops<T, false>::kTable,
                                  SpreadLoops<T, true>::kTable,
                                  exponentials<T>,
                                  reciprocals<T>,
                                  logarithms<T>,
                                  fillLowest<T>};

}  // namespace

const SoftmaxKernels& softmaxKernels(DType type) {
  return type == DType::Float32 ? kKernels<float> : kKernels<double>;
}

}  // namespace deckle::kernels
