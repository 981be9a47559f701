// Tensors become fields, once their outer dimensions are known to be those of the records.
#pragma once

#include "core/shape.h"

namespace deckle {

// A vector with one entry of `value` for each record of `records`. A scalar is repeated, and a null
// record gets a null. `path` is for messages.
Value fitField(Value records, Value value, const List<FieldName>& path);

// A kRaggedSize in `shape` is read from the fields.
Value fromFields(const List<FieldName>& names, const List<Value>& values, const Shape& shape);

}  // namespace deckle
