// The arithmetic that turns a reduction's float64 totals into its results, in place.
#pragma once

#include <cstdint>

namespace deckle::kernels {

void divideEach(double* totals, const double* divisors, int32_t count);
void divideAll(double* totals, double divisor, int32_t count);
void divideAll(float* totals, float divisor, int32_t count);
void addLengths(const int32_t* splits, int32_t count, double* totals);
void addToEach(double* totals, double amount, int32_t count);
void squareRoots(double* values, int32_t count);
void zeroNegatives(double* values, int32_t count);

// values[i] = |values[i]| ^ exponent.
void raiseMagnitudes(double* values, double exponent, int32_t count);

void markEqual(const double* a, const double* b, int32_t count, uint8_t* out);
bool allFinite(const double* values, int32_t count);
bool allFinite(const float* values, int32_t count);

// The nearest whole number to each mean, which is left as what remains.
void splitOffWholes(double* means, int32_t count, int32_t* wholes);

// Whether any variance is below `ratio` times the square of its center, or close to the least
// float32.
bool anyVarianceBelow(const double* variances, const double* centers, double ratio, int32_t count);

// Takes out what a center's error of `offsets` added. A center that is not finite gives NaN.
// `offsets` may be null.
void finishVariances(double* variances, const double* centers, const double* offsets,
                     int32_t count);

// sums[i] = maxima[i] + log(sums[i]), or the maximum itself where it is not finite.
void finishLogSumExp(double* sums, const double* maxima, int32_t count);

struct Scan {
  int32_t rows;
  int32_t width;
  bool exclusive;
  bool reverse;
};

// Running sums down each column, in place, which go on from `totals` and update them.
void scanColumns(double* values, Scan scan, double* totals);
void scanColumns(uint64_t* values, Scan scan, uint64_t* totals);

}  // namespace deckle::kernels
