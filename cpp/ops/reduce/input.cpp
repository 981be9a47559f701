#include "ops/reduce/input.h"

#include "kernels/convert.h"
#include "ops/reduce/traverse.h"
#include "ops/types/cast.h"
#include "ops/types/nulls.h"

namespace deckle {

Value withSkipped(Value leaf, bool skipNan) {
  if (skipNan && isFloat(storageOf(leaf->dtype))) {
    const Array<uint8_t> numbers(leaf->count);
    kernels::markNumbers(leaf->dtype, leaf->data.data, leaf->count, numbers.data());
    leaf = withValid(leaf, bothValid(leaf->valid, numbers));
  }
  return leaf->valid && !hasNulls(leaf) ? withValid(leaf, {}) : leaf;
}

Value validityLeaf(Value leaf) {
  return leaf->valid ? makeLeaf(DType::Bool, leaf->count, leaf->valid) : nullptr;
}

DType tunedDType(DType dtype) {
  if (dtype == DType::Int8 || widthOf(dtype) == 2) return DType::Int32;
  return dtype == DType::Uint32 ? DType::Int64 : storageOf(dtype);
}

Value foldable(Value leaf, DType dtype, double identity) {
  leaf = castLeaf(leaf, dtype);
  if (!leaf->valid) return leaf;
  uint64_t fill = 0;
  fillWith(identity, dtype, 1, &fill);
  return fillLeaf(leaf, &fill);
}

void storeTotals(DType from, const void* totals, int32_t count, DType to, bool exact, void* out) {
  if (exact && isInteger(to)) {
    if (const int32_t misfit = kernels::findMisfit(from, totals, count, to); misfit < count) {
      const Buffer total =
          copyBuffer(static_cast<const std::byte*>(totals) + misfit * widthOf(from), widthOf(from));
      outOfRange("a result is {}, which does not fit {}; ask for a wider one with the option dtype",
                 shownValue(makeLeaf(from, 1, total), 0), to);
    }
  }
  kernels::convert(from, totals, count, to, out);
}

}  // namespace deckle
