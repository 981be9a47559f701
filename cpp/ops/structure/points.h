// The indices of gatherNd and scatterNd: the last axis holds the coordinates of one point.
#pragma once

#include "core/column.h"

namespace deckle {

struct Points {
  int32_t count;
  int32_t depth;           // coordinates in each point
  const int32_t* entries;  // of the level `depth` down, and 0 for a null point
  Buffer valid;            // a point is null if it has a null in it, or leads into a null list
};

Points locatePoints(Value indices, Value target, const char* targetName);

}  // namespace deckle
