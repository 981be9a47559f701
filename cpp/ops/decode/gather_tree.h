// Whole sequences from the steps of a beam search, as TensorFlow Addons' gather_tree gives them.
#pragma once

#include "core/column.h"

namespace deckle {

// The ids, the parents and the result are [time, batch, beam]; `maxLengths` is [batch].
Value gatherTree(Value stepIds, Value parentIds, Value maxLengths, int32_t endToken);

}  // namespace deckle
