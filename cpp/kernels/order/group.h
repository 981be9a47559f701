// Numbers the distinct keys in order of first appearance, by hashing.
#pragma once

#include <cstdint>

#include "kernels/order/keys.h"

namespace deckle::kernels {

// Uninitialized scratch. Only as much of it is touched as the number of groups calls for.
struct GroupTable {
  int32_t* slots;    // groupSlots(count) of them
  uint64_t* hashes;  // room for one for each key
  int32_t* firsts;   // room for one for each key; receives the first position of each group
};

int64_t groupSlots(int32_t count);

// Writes each key's group, and gives how many there are. 0 and -0 are one, NaN one and null one.
int32_t assignGroups(Keys keys, int32_t count, GroupTable table, int32_t* groups);

// Writes groupCount + 1 splits, and the positions of each group in turn, in their old order. Each
// key's group is replaced by its new place.
void collectGroups(int32_t* groups, int32_t count, int32_t groupCount, int32_t* splits,
                   int32_t* positions);

}  // namespace deckle::kernels
