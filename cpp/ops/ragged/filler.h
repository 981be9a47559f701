// The value that stands in the gaps of padded rows.
#pragma once

#include <optional>
#include <span>

#include "core/shape.h"

namespace deckle {

// A tensor and its filler, whose elements are of one type.
struct Padded {
  Value x;
  Value filler;
};

// A filler must fit the dtype of `x`. The default is 0, '' or, for records and variants, null.
Padded withFiller(Value x, std::optional<Value> given, const char* what);

// The filler as one dense entry of `shape`.
Value broadcastFiller(Value filler, std::span<const int32_t> shape, const char* what);

// The number of values in a dense result. One that is over the limits throws.
int32_t checkResultSize(const Shape& shape, DType dtype);

}  // namespace deckle
