// Runs kernels over a tile, in the shapes that keep their vectors full.
#pragma once

#include <cstdint>

#include "core/column.h"
#include "kernels/fold.h"
#include "ops/reduce/plan.h"

namespace deckle {

// Sets `count` values to `value`, saturated to the dtype.
void fillWith(double value, DType dtype, int32_t count, void* out);

// Writes the tile's totals. `centers` has one for each, if the fold takes them.
void foldTile(const Tile& tile, const kernels::Fold& fold, Value leaf, void* totals,
              const void* centers = nullptr);

// As foldTile, but goes on from the totals that are there.
void continueTile(const Tile& tile, const kernels::Fold& fold, Value leaf, void* totals,
                  const void* centers = nullptr);

// How many values go to each result. With `valid`, a bool leaf, only the true ones count.
void countTile(const Tile& tile, Value valid, double* counts);

// The first row of each result that holds its target or a NaN. Each result has one piece at most.
void locateTile(const Tile& tile, Value leaf, const void* targets, int32_t* out);

}  // namespace deckle
