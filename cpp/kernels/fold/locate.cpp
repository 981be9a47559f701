// The second pass of argMax and argMin: where the extreme first occurs.

#include "kernels/fold/driver.h"

namespace deckle::kernels {
namespace {

template <class V>
HWY_INLINE auto isHit(V values, V target) {
  if constexpr (std::is_floating_point_v<hn::TFromV<V>>) {
    return hn::Or(hn::Eq(values, target), hn::Ne(values, values));
  } else {
    return hn::Eq(values, target);
  }
}

// Looks at a whole group of vectors, with no branch: short rows would mispredict it.
template <class T, class Lane>
HWY_INLINE int32_t locateInGroup(const T* values, int32_t count, T wanted) {
  using Index = hwy::MakeSigned<Lane>;
  const Tag<Index> indices;
  const auto target = splat(static_cast<Lane>(wanted));
  auto lowest = splat(Index{count});
#pragma clang loop unroll(full)
  for (int32_t k = kGroup - 1; k >= 0; --k) {
    const auto hits = isHit(loadAs<Lane>(values + k * kLanes<Lane>), target);
    lowest =
        hn::IfThenElse(hn::RebindMask(indices, hits), hn::Iota(indices, k * kLanes<Lane>), lowest);
  }
  return std::min(static_cast<int32_t>(hn::ReduceMin(indices, lowest)), count);
}

template <class T, class Lane>
void locateInRuns(const void* values, Runs runs, const void* targets, int32_t* out) {
  int32_t start = runs.splits == nullptr ? 0 : runs.splits[0];
  for (int32_t run = 0; run < runs.count; ++run) {
    const int32_t end = runs.splits == nullptr ? start + runs.length : runs.splits[run + 1];
    const T* first = static_cast<const T*>(values) + start;
    const T target = static_cast<const T*>(targets)[run];
    const auto hitsAt = [&](int32_t i) { return isHit(load(first + i), splat(target)); };
    out[run] = end - start <= kGroup * kLanes<Lane>
                   ? locateInGroup<T, Lane>(first, end - start, target)
                   : findFirst<T>(end - start, hitsAt);
    start = end;
  }
}

// Goes from the last row to the first, so that the lowest hit is the one that stays.
template <class T, class Lane>
void locateInColumns(const void* values, Rows rows, const void* targets, int32_t* out) {
  using Index = hwy::MakeSigned<Lane>;
  constexpr int32_t kStep = kLanes<Lane>;
  const auto [count, width, stride] = rows;
  alignas(16) Index found[kWidestRows + kStep];
  for (int32_t j = 0; j < width; j += kStep) store(splat(Index{INT32_MAX}), found + j);

  for (int32_t last = count - 1; last >= 0; last -= kGroup) {
    // The first row may be looked at twice, which changes nothing.
    const auto rowAt = [&](int32_t k) { return std::max(last - k, 0); };
    for (int32_t j = 0; j < width; j += kStep) {
      const auto target = loadAs<Lane>(static_cast<const T*>(targets) + j);
      auto lowest = load(found + j);
#pragma clang loop unroll(full)
      for (int32_t k = 0; k < kGroup; ++k) {
        const auto lanes = loadAs<Lane>(static_cast<const T*>(values) + rowAt(k) * stride + j);
        const auto hits = hn::RebindMask(Tag<Index>(), isHit(lanes, target));
        lowest = hn::IfThenElse(hits, splat(Index{rowAt(k)}), lowest);
      }
      store(lowest, found + j);
    }
  }
  const hn::Rebind<int32_t, Tag<Index>> narrow;
  generate(narrow, width, out, [&](int32_t j) {
    if constexpr (sizeof(Index) == 4) {
      return load(found + j);
    } else {
      const auto wide = hn::BitCast(Tag<uint64_t>(), load(found + j));
      return hn::BitCast(narrow, hn::TruncateTo(hn::RebindToUnsigned<decltype(narrow)>(), wide));
    }
  });
}

template <class T, class Lane = T>
constexpr Locate kLocate{locateInRuns<T, Lane>, locateInColumns<T, Lane>};

}  // namespace

const Locate& locateKernels(DType type) {
  if (type == DType::Float32) return kLocate<float>;
  if (type == DType::Float64) return kLocate<double>;
  if (type == DType::Uint8) return kLocate<uint8_t, int32_t>;
  return type == DType::Int32 ? kLocate<int32_t> : kLocate<int64_t>;
}

}  // namespace deckle::kernels
