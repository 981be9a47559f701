#include "kernels/statistics.h"

#include <hwy/contrib/math/math-inl.h>

#include <cmath>
#include <utility>

#include "kernels/simd.h"

namespace deckle::kernels {
namespace {

constexpr Tag<double> kDoubles;

template <class T>
void scanRows(T* values, Scan scan, T* totals) {
  const auto rowAt = [&](int32_t i) {
    return values + (scan.reverse ? scan.rows - 1 - i : i) * scan.width;
  };
  if (scan.width == 1) {
    T total = *totals;
    for (int32_t i = 0; i < scan.rows; ++i) {
      const T before = std::exchange(total, total + *rowAt(i));
      *rowAt(i) = scan.exclusive ? before : total;
    }
    *totals = total;
    return;
  }
  for (int32_t i = 0; i < scan.rows; ++i) {
    T* row = rowAt(i);
    const auto advance = [&](auto d, int32_t j) {
      const auto before = hn::LoadU(d, totals + j);
      const auto after = hn::Add(before, hn::LoadU(d, row + j));
      hn::StoreU(after, d, totals + j);
      hn::StoreU(scan.exclusive ? before : after, d, row + j);
    };
    int32_t j = 0;
    for (; scan.width - j >= kLanes<T>; j += kLanes<T>) advance(Tag<T>(), j);
    if (j < scan.width) advance(hn::FixedTag<T, 1>(), j);
  }
}

template <class T>
void divideByOne(T* totals, T divisor, int32_t count) {
  generate(Tag<T>(), count, totals,
           [&](int32_t i) { return hn::Div(load(totals + i), splat(divisor)); });
}

template <class T>
bool areFinite(const T* values, int32_t count) {
  const auto isOther = [&](int32_t i) {
    return hn::Ne(hn::Sub(load(values + i), load(values + i)), hn::Zero(Tag<T>()));
  };
  return findFirst<T>(count, isOther) == count;
}

}  // namespace

void divideAll(double* totals, double divisor, int32_t count) {
  divideByOne(totals, divisor, count);
}
void divideAll(float* totals, float divisor, int32_t count) { divideByOne(totals, divisor, count); }

void divideEach(double* totals, const double* divisors, int32_t count) {
  generate(kDoubles, count, totals,
           [&](int32_t i) { return hn::Div(load(totals + i), load(divisors + i)); });
}

void addLengths(const int32_t* splits, int32_t count, double* totals) {
  const hn::Rebind<int32_t, Tag<double>> narrow;
  generate(kDoubles, count, totals, [&](int32_t i) {
    const auto lengths = hn::Sub(hn::LoadU(narrow, splits + i + 1), hn::LoadU(narrow, splits + i));
    return hn::Add(load(totals + i), hn::PromoteTo(kDoubles, lengths));
  });
}

void addToEach(double* totals, double amount, int32_t count) {
  generate(kDoubles, count, totals,
           [&](int32_t i) { return hn::Add(load(totals + i), splat(amount)); });
}

void squareRoots(double* values, int32_t count) {
  generate(kDoubles, count, values, [&](int32_t i) { return hn::Sqrt(load(values + i)); });
}

void zeroNegatives(double* values, int32_t count) {
  generate(kDoubles, count, values, [&](int32_t i) {
    return hn::IfThenZeroElse(hn::Lt(load(values + i), hn::Zero(kDoubles)), load(values + i));
  });
}

void raiseMagnitudes(double* values, double exponent, int32_t count) {
  generate(kDoubles, count, values, [&](int32_t i) { return hn::Abs(load(values + i)); });
  if (exponent == 1) return;
  for (int32_t i = 0; i < count; ++i) values[i] = std::pow(values[i], exponent);
}

void markEqual(const double* a, const double* b, int32_t count, uint8_t* out) {
  generateBools<double>(count, out, [&](int32_t i) { return hn::Eq(load(a + i), load(b + i)); });
}

bool allFinite(const double* values, int32_t count) { return areFinite(values, count); }
bool allFinite(const float* values, int32_t count) { return areFinite(values, count); }

void splitOffWholes(double* means, int32_t count, int32_t* wholes) {
  const hn::Rebind<int32_t, Tag<double>> narrow;
  generate(narrow, count, wholes,
           [&](int32_t i) { return hn::DemoteTo(narrow, hn::Round(load(means + i))); });
  generate(kDoubles, count, means,
           [&](int32_t i) { return hn::Sub(load(means + i), hn::Round(load(means + i))); });
}

bool anyVarianceBelow(const double* variances, const double* centers, double ratio, int32_t count) {
  const auto isBelow = [&](int32_t i) {
    const auto center = load(centers + i);
    const auto least = hn::MulAdd(hn::Mul(center, splat(ratio)), center, splat(1e-30));
    return hn::Lt(load(variances + i), least);
  };
  return findFirst<double>(count, isBelow) < count;
}

void finishVariances(double* variances, const double* centers, const double* offsets,
                     int32_t count) {
  generate(kDoubles, count, variances, [&](int32_t i) {
    const auto offset = offsets == nullptr ? hn::Zero(kDoubles) : load(offsets + i);
    const auto variance = hn::Sub(load(variances + i), hn::Mul(offset, offset));
    const auto zeroOrNan = hn::Sub(load(centers + i), load(centers + i));
    return hn::Add(hn::IfThenZeroElse(hn::Lt(variance, hn::Zero(kDoubles)), variance), zeroOrNan);
  });
}

void finishLogSumExp(double* sums, const double* maxima, int32_t count) {
  generate(kDoubles, count, sums, [&](int32_t i) {
    const auto maximum = load(maxima + i);
    const auto result = hn::Add(maximum, hn::Log(kDoubles, load(sums + i)));
    return hn::IfThenElse(hn::IsFinite(maximum), result, maximum);
  });
}

void scanColumns(double* values, Scan scan, double* totals) { scanRows(values, scan, totals); }
void scanColumns(uint64_t* values, Scan scan, uint64_t* totals) { scanRows(values, scan, totals); }

}  // namespace deckle::kernels
