#include "ops/partition.h"

#include "core/shape.h"
#include "kernels/index.h"
#include "ops/move/move.h"
#include "ops/types/cast.h"

namespace deckle {

Value rowsOf(Value x, const char* what) {
  if (!x->isList()) wrongShape("{} must have rank 1 or more, but is a scalar", what);
  return x->child;
}

Value fromRowSplits(Value values, Value splits) {
  const Value entries = rowsOf(values, "values");
  const Value leaf = indexVector(splits, "rowSplits");
  if (leaf->count == 0) invalid("rowSplits is empty, but must start with 0");
  const int32_t* at = leaf->values<int32_t>();
  const int32_t rows = leaf->count - 1;
  if (at[0] != 0) invalid("rowSplits[0] is {}, but must be 0", at[0]);
  if (const int32_t fall = kernels::findFall(at, rows); fall < rows) {
    invalid("rowSplits[{}] is {}, which is less than the {} before it", fall + 1, at[fall + 1],
            at[fall]);
  }
  if (at[rows] != entries->count) {
    invalid("rowSplits[{}] is {}, but must end at the {} rows of values of shape {}", rows,
            at[rows], entries->count, shapeOf(values));
  }
  return makeVector(makeRagged(rows, leaf->data, entries));
}

Value rowSplits(Value x, int32_t axis) {
  const Value lists = levelAt(x, resolveAxis(axis, rankOf(x)));
  return makeVector(makeLeaf(DType::Int32, lists->count + 1, splitsOf(lists)));
}

Value rowLengths(Value x, int32_t axis) {
  axis = resolveAxis(axis, rankOf(x));
  const Value lists = levelAt(x, axis);
  const Value lengths = newLeaf(DType::Int32, lists->count, lists->valid);
  kernels::lengthsOfSplits(splitsOf(lists).as<int32_t>(), lists->count,
                           lengths->data.as<int32_t>());
  return withLevel(x, axis, lengths);
}

Value rowAt(Value x, int32_t row) {
  const Value rows = rowsOf(x);
  if (row < 0 || row >= rows->count) outOfRange("row {} is not in shape {}", row, shapeOf(x));
  return sliceEntries(rows, row, 1);
}

}  // namespace deckle
