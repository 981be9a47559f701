// Crops. `size` has one item for each axis after the batch axes, and an open one keeps it whole.
#pragma once

#include <optional>

#include "ops/random/random.h"
#include "ops/structure/structure.h"

namespace deckle {

Value randomCrop(Value x, const OpenSizes& size, int32_t batchDims, bool pad,
                 std::optional<Value> padValue, const Seed& seed);
Value randomCropOffsets(const Shape& shape, const OpenSizes& size, int32_t batchDims,
                        const Seed& seed);
Value crop(Value x, Value offsets, const OpenSizes& size, int32_t batchDims);
Value centerCrop(Value x, const OpenSizes& size, bool pad, std::optional<Value> padValue);

}  // namespace deckle
