// Ops that change a tensor's lists and leave its values where they are.
#pragma once

#include "core/shape.h"

namespace deckle {

// The longest list of each axis.
Shape boundsOf(Value x);
Value boundingShape(Value x);

// The lists of `axis`, as uniform ones of `size`. One of another length throws, naming `what`.
Value evenLists(Value x, int32_t axis, int32_t size, const char* what);

// Gives `x` if every list of `axis` has `size` entries. The error starts with the list's position.
Value checkLengths(Value x, int32_t axis, int32_t size);

Value mergeDims(Value x, int32_t outer, int32_t inner);

// The axes of `x` up to `axis`, over the rows of `values`.
Value withValuesBelow(Value x, int32_t axis, Value values);

}  // namespace deckle
