// The one sort, under every dtype.
#pragma once

#include <cstdint>

namespace deckle::kernels {

// 32 bits of a sort key, above the position of the value that they came from.
using SortItem = uint64_t;

constexpr SortItem makeItem(uint32_t digits, int32_t position) {
  return (SortItem{digits} << 32) | static_cast<uint32_t>(position);
}
constexpr uint32_t digitsOf(SortItem item) { return static_cast<uint32_t>(item >> 32); }
constexpr int32_t positionIn(SortItem item) { return static_cast<int32_t>(item); }

// Stable, by digits alone. `spare` has room for `count` items.
void sortByDigits(SortItem* items, int32_t count, SortItem* spare);

}  // namespace deckle::kernels
