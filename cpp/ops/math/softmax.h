#pragma once

#include "core/column.h"

namespace deckle {

// The softmax, or its logarithm, along an axis with no ragged axis below it. Nulls stay null and
// take no share. Integers and bools give float64.
Value softmax(Value x, int32_t axis, bool logarithm);

}  // namespace deckle
