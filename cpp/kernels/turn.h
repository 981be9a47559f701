// Turns short runs into columns, so that a vector holds one value from each of several runs.
#pragma once

#include <cstdint>

#include "kernels/fold.h"

namespace deckle::kernels {

inline constexpr int32_t kFewestTurned = 16;

// Writes value i of each run to row i. The runs lie end to end, none has more than `runs.length`
// values, and `filler` pads those that have fewer. Rows start `stride` items of `width` bytes
// apart, and both they and the runs are rounded up to whole vectors.
void turnRuns(const void* values, const Runs& runs, int32_t width, uint64_t filler, int32_t stride,
              void* out);

}  // namespace deckle::kernels
