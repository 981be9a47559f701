// Past one of these, a call throws LIMIT_EXCEEDED. js/core/limits.ts holds the same figures.
#pragma once

#include <cstdint>

namespace deckle {

inline constexpr int32_t kMaxDepth = 256;
inline constexpr int32_t kMaxRank = 64;
inline constexpr int32_t kMaxEntries = INT32_MAX - 1;
inline constexpr int64_t kMaxBufferBytes = (int64_t{1} << 31) - 1024;

}  // namespace deckle
