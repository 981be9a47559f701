// Ops on each value. Their operands broadcast and promote, and nulls propagate.
#pragma once

#include "core/column.h"
#include "kernels/elementwise/elementwise.h"

namespace deckle {

using kernels::Arithmetic;
using kernels::Comparison;
using kernels::Unary;

Value arithmetic(Arithmetic op, Value x, Value y);
Value compare(Comparison op, Value x, Value y);
Value unary(Unary op, Value x);
Value clipByValue(Value x, Value lowest, Value highest);

// Whether any operand is true or, without `any`, whether all are.
Value logical(bool any, const List<Value>& operands);

// A null condition is false. `x` and `y` may hold anything.
Value choose(Value condition, Value x, Value y);

// The position of each true or nonzero value, as int32 of shape [n, rank].
Value positionsOfTrue(Value condition);

}  // namespace deckle
