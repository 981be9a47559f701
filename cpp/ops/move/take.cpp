// Picks entries from one column.

#include "core/shape.h"
#include "kernels/index.h"
#include "ops/move/move.h"

namespace deckle {
namespace {

Buffer rebasedSplits(Value column, int32_t start, int32_t count) {
  if (column->start(start) == 0) return column->splits.slice(4 * start, 4 * (count + 1));
  const Array<int32_t> splits(count + 1);
  kernels::scaleAndShift(column->splits.as<int32_t>() + start, 1, -column->start(start), count + 1,
                         splits.data());
  return splits;
}

Buffer gatherBuffer(Buffer from, const int32_t* indices, int32_t count, int64_t width) {
  if (!from) return {};
  const Buffer out = allocateBuffer(count * width);
  if (out.bytes > 0) {
    kernels::gather(from.data, indices, count, static_cast<int32_t>(width), out.data);
  }
  return out;
}

Value takeChildren(Value lists, const int32_t* indices, int32_t count) {
  Segments children(count);
  for (int32_t i = 0; i < count; ++i) {
    children.addRange(lists->start(indices[i]), lists->length(indices[i]));
  }
  return assemble({lists->child}, children);
}

}  // namespace

int32_t denseBlockSize(Value column) {
  int64_t size = 1;
  for (; column->isUniform() && size <= INT32_MAX; column = column->child) size *= column->size;
  const bool isBlock = column->isLeaf() && isFixedWidth(column->dtype) && size <= INT32_MAX;
  return isBlock ? static_cast<int32_t>(size) : -1;
}

Value withDenseBlocks(Value like, int32_t count, Value element) {
  return makeDense(shapeOf(like), element, count);
}

Value sliceEntries(Value column, int32_t start, int32_t count) {
  if (start == 0 && count == column->count) return column;
  const Buffer valid = column->valid.slice(start, count);
  if (column->isRecord()) {
    return mapFields(column, count, valid,
                     [&](Value field) { return sliceEntries(field, start, count); });
  }
  if (column->isUntyped()) return makeNulls(count);
  if (column->isLeaf() && isFixedWidth(column->dtype)) {
    const int32_t width = widthOf(column->dtype);
    return makeLeaf(column->dtype, count, column->data.slice(start * width, count * width), valid);
  }
  const int32_t first = column->start(start);
  const int32_t inside = column->start(start + count) - first;
  if (column->isLeaf()) {
    return makeBytes(column->dtype, count, rebasedSplits(column, start, count),
                     column->data.slice(first, inside), valid);
  }
  const Value child = sliceEntries(column->child, first, inside);
  if (column->isUniform()) return makeUniform(count, column->size, child);
  return makeRagged(count, rebasedSplits(column, start, count), child, valid);
}

Value take(Value column, const int32_t* indices, int32_t count) {
  if (column->isUntyped()) return makeNulls(count);
  if (const int32_t block = denseBlockSize(column); block >= 0) {
    const Value leaf = elementOf(column);
    const int32_t values = checkedProduct(count, block);
    const Buffer data =
        gatherBuffer(leaf->data, indices, count, int64_t{block} * widthOf(leaf->dtype));
    const Buffer valid = gatherBuffer(leaf->valid, indices, count, block);
    return withDenseBlocks(column, count, makeLeaf(leaf->dtype, values, data, valid));
  }
  if (column->isUniform()) {
    checkedProduct(count, column->size);
    return makeUniform(count, column->size, takeChildren(column, indices, count));
  }
  const Buffer valid = gatherBuffer(column->valid, indices, count, 1);
  if (column->isRecord()) {
    return mapFields(column, count, valid,
                     [&](Value field) { return take(field, indices, count); });
  }
  const int32_t* oldSplits = column->splits.as<int32_t>();
  const Array<int32_t> splits(int64_t{count} + 1);
  const int32_t inside =
      checkedCount(kernels::gatherSplits(oldSplits, indices, count, splits.data()));
  if (column->isList())
    return makeRagged(count, splits, takeChildren(column, indices, count), valid);
  const Buffer bytes = allocateBuffer(inside);
  kernels::gatherBytes(column->data.data, oldSplits, indices, count, splits.data(), bytes.data);
  return makeBytes(column->dtype, count, splits, bytes, valid);
}

}  // namespace deckle
