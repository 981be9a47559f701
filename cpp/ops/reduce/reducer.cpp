#include "ops/reduce/reducer.h"

#include <limits>
#include <utility>

#include "kernels/convert.h"
#include "kernels/statistics.h"
#include "ops/reduce/input.h"
#include "ops/reduce/traverse.h"

namespace deckle {
namespace {

using enum Reduction;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// As a share of the mean's square.
constexpr double kTinyFloat32Variance = 1e-5;

// The dtype that the kernels read.
DType workingDType(Reduction reduction, DType input, DType result) {
  const DType tuned = tunedDType(input);
  switch (reduction) {
    case Sum:
      return widthOf(input) == 8 && isFloat(result) ? DType::Float64 : tuned;
    case Product:
      if (isFloat(input)) return input;
      return isFloat(result) ? DType::Float64 : DType::Int64;
    case Mean:
    case Variance:
    case Std:
    case EuclideanNorm:
      return widthOf(tuned) == 8 ? DType::Float64 : tuned;
    case LogSumExp:
      return result == DType::Float32 && input == result ? input : DType::Float64;
    default:
      return tuned;
  }
}

// The ends of a dtype's range, as far as the dtypes that are widened need them exactly.
double boundOf(DType dtype, bool lowest) {
  if (dtype == DType::Bool) return lowest ? 0 : 1;
  double bound = lowest ? -kInfinity : kInfinity;
  if (tunedDType(dtype) != storageOf(dtype)) {
    uint64_t saturated[4] = {};
    fillWith(bound, dtype, 1, saturated);
    kernels::convert(dtype, saturated, 1, DType::Float64, &bound);
  }
  return bound;
}

double identityOf(Reduction reduction, DType input) {
  if (reduction == All || reduction == Product) return 1;
  if (reduction == Minimum || reduction == Maximum) return boundOf(input, reduction == Maximum);
  return reduction == LogSumExp ? -kInfinity : 0;
}

}  // namespace

Reducer::Reducer(Reduction reduction, Value leaf, DType result, int32_t largestTile)
    : reduction_(reduction),
      input_(leaf->dtype),
      result_(result),
      largestTile_(largestTile),
      valid_(validityLeaf(leaf)),
      values_(
          foldable(leaf, workingDType(reduction, input_, result), identityOf(reduction, input_))) {
  room(totals_);
  // No value is at distance 0 from every center, so the variance's second pass skips NaN instead.
  if (valid_ != nullptr && (reduction == Variance || reduction == Std)) {
    valuesWithNan_ = foldable(leaf, DType::Float64, std::numeric_limits<double>::quiet_NaN());
  }
}

double* Reducer::room(double*& slot) const {
  if (slot == nullptr) slot = static_cast<double*>(allocateScratch(int64_t{8} * largestTile_));
  return slot;
}

DType Reducer::sum(const Tile& tile) {
  if (values_->dtype != DType::Float32) {
    const kernels::Fold& fold = kernels::sumFold(values_->dtype);
    foldTile(tile, fold, values_, totals_);
    return values_->dtype == DType::Uint64 ? DType::Uint64 : fold.total;
  }
  if (result_ == DType::Float32) {
    foldTile(tile, kernels::sumFold(DType::Float32), values_, totals_);
    if (kernels::allFinite(totals_, tile.outputs)) return DType::Float64;
  }
  foldTile(tile, kernels::wideFloat32SumFold(), values_, totals_);
  return DType::Float64;
}

DType Reducer::mean(const Tile& tile) {
  if (const DType total = sum(tile); total != DType::Float64) {
    kernels::convert(total, totals_, tile.outputs, DType::Float64, room(spare_));
    std::swap(totals_, spare_);
  }
  divideByCounts(tile, totals_, false);
  return DType::Float64;
}

void Reducer::divideByCounts(const Tile& tile, double* totals, bool isCounted) {
  if (valid_ == nullptr && tile.valuesEach() >= 0) {
    kernels::divideAll(totals, tile.valuesEach(), tile.outputs);
    return;
  }
  if (!isCounted) countTile(tile, valid_, room(counts_));
  kernels::divideEach(totals, counts_, tile.outputs);
}

bool Reducer::sumFewFloats(const Tile& tile, float* totals) {
  const int32_t each = tile.valuesEach();
  if (input_ != DType::Float32 || result_ != input_ || valid_ != nullptr) return false;
  if (each < 0 || each > kernels::kLongestShortSum) return false;
  foldTile(tile, kernels::shortFloat32SumFold(), values_, totals);
  if (reduction_ == Mean) kernels::divideAll(totals, static_cast<float>(each), tile.outputs);
  return kernels::allFinite(totals, tile.outputs);
}

DType Reducer::extreme(const Tile& tile, bool largest, void* totals) {
  const DType dtype = values_->dtype;
  fillWith(boundOf(input_, largest), dtype, tile.outputs, totals);
  continueTile(tile, (largest ? kernels::maximumFold : kernels::minimumFold)(dtype), values_,
               totals);
  return dtype;
}

DType Reducer::truth(const Tile& tile) {
  // The least or greatest byte is zero just when the answer is false.
  if (values_->dtype == DType::Uint8) return extreme(tile, reduction_ == Any, totals_);
  foldTile(tile, kernels::nonzeroFold(values_->dtype), values_, totals_);
  if (reduction_ == Any) return DType::Float64;
  countTile(tile, nullptr, room(counts_));
  kernels::markEqual(totals_, counts_, tile.outputs, reinterpret_cast<uint8_t*>(room(spare_)));
  std::swap(totals_, spare_);
  return DType::Bool;
}

bool Reducer::varianceInFloat32(const Tile& tile) {
  // Among many results of a few values each, some variance is nearly always tiny.
  const bool areFew = tile.valuesEach() >= 0 && tile.valuesEach() < 8;
  if (result_ != DType::Float32 || valid_ != nullptr || areFew) return false;
  foldTile(tile, kernels::float32SquaredDeviationFold(), values_, totals_, spare_);
  divideByCounts(tile, totals_);
  return kernels::allFinite(totals_, tile.outputs) &&
         !kernels::anyVarianceBelow(totals_, centers_, kTinyFloat32Variance, tile.outputs);
}

DType Reducer::variance(const Tile& tile) {
  const int32_t count = tile.outputs;
  mean(tile);
  room(centers_);
  std::swap(totals_, centers_);
  const bool isFloat32 = input_ == DType::Float32;
  if (isFloat32) {
    // With a center that is a float32, equal values have deviations that square exactly.
    kernels::convert(DType::Float64, centers_, count, DType::Float32, room(spare_));
    kernels::convert(DType::Float32, spare_, count, DType::Float64, centers_);
    if (varianceInFloat32(tile)) return DType::Float64;
  }

  const Value values = valuesWithNan_ != nullptr ? valuesWithNan_ : values_;
  const kernels::Fold& squares = valuesWithNan_ != nullptr
                                     ? kernels::squaredDeviationSkippingNanFold()
                                     : kernels::squaredDeviationFold(values->dtype);
  foldTile(tile, squares, values, totals_, centers_);
  divideByCounts(tile, totals_);

  // The mean's own rounding only shows in a variance that is tiny beside it.
  const double* offsets = nullptr;
  const double tiny = isFloat32 ? kTinyFloat32Variance : 1e-12;
  if (isFloat(values->dtype) && kernels::anyVarianceBelow(totals_, centers_, tiny, count)) {
    foldTile(tile, kernels::deviationFold(values->dtype), values, room(spare_), centers_);
    divideByCounts(tile, spare_);
    offsets = spare_;
  }
  kernels::finishVariances(totals_, centers_, offsets, count);
  return DType::Float64;
}

// Deviations from the nearest whole number to the mean are squared exactly, as integers.
DType Reducer::byteVariance(const Tile& tile) {
  mean(tile);
  room(spare_);
  std::swap(totals_, spare_);
  kernels::splitOffWholes(spare_, tile.outputs, reinterpret_cast<int32_t*>(room(centers_)));
  foldTile(tile, kernels::squaredDeviationFold(DType::Uint8), values_, totals_, centers_);
  divideByCounts(tile, totals_);
  kernels::finishVariances(totals_, spare_, spare_, tile.outputs);
  return DType::Float64;
}

DType Reducer::logSumExp(const Tile& tile) {
  const DType dtype = values_->dtype;
  foldTile(tile, kernels::maximumFold(dtype), values_, room(centers_));
  foldTile(tile, kernels::exponentialFold(dtype), values_, totals_, centers_);
  kernels::convert(dtype, centers_, tile.outputs, DType::Float64, room(spare_));
  kernels::finishLogSumExp(totals_, spare_, tile.outputs);
  return DType::Float64;
}

DType Reducer::euclideanNorm(const Tile& tile) {
  fillWith(0, DType::Float64, tile.outputs, room(centers_));
  foldTile(tile, kernels::squaredDeviationFold(values_->dtype), values_, totals_, centers_);
  kernels::squareRoots(totals_, tile.outputs);
  return DType::Float64;
}

DType Reducer::totalsOf(const Tile& tile) {
  switch (reduction_) {
    case All:
    case Any:
      return truth(tile);
    case Sum:
      return sum(tile);
    case Minimum:
    case Maximum:
      return extreme(tile, reduction_ == Maximum, totals_);
    case Mean:
      return mean(tile);
    case Variance:
    case Std: {
      const bool isBytes = values_->dtype == DType::Uint8 && valid_ == nullptr;
      const DType total = isBytes ? byteVariance(tile) : variance(tile);
      if (reduction_ == Std) kernels::squareRoots(totals_, tile.outputs);
      return total;
    }
    case LogSumExp:
      return logSumExp(tile);
    case EuclideanNorm:
      return euclideanNorm(tile);
    default:
      const kernels::Fold& fold =
          (reduction_ == Product ? kernels::productFold : kernels::nonzeroFold)(values_->dtype);
      foldTile(tile, fold, values_, totals_);
      return fold.total;
  }
}

void Reducer::reduceTile(const Tile& tile, void* out) {
  // Totals that already have the result's dtype are made in its place.
  const bool picks = reduction_ == Minimum || reduction_ == Maximum;
  if (picks && values_->dtype == result_) {
    extreme(tile, reduction_ == Maximum, out);
    return;
  }
  const bool adds = reduction_ == Sum || reduction_ == Mean;
  if (adds && sumFewFloats(tile, static_cast<float*>(out))) return;

  const DType total = totalsOf(tile);
  const bool exact = picks || reduction_ == Sum || reduction_ == CountNonzero;
  storeTotals(total, totals_, tile.outputs, result_, exact, out);
}

}  // namespace deckle
