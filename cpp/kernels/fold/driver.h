// The loops of a Fold. A Monoid says how lanes combine, and a Map how values become lanes.
#pragma once

#include <array>
#include <limits>

#include "kernels/fold.h"
#include "kernels/simd.h"

namespace deckle::kernels {

// Vectors are combined as a tree of this many, which keeps dependency chains and rounding short.
inline constexpr int32_t kGroup = 4;

template <class T>
constexpr DType dtypeOf() {
  if (std::is_same_v<T, float>) return DType::Float32;
  if (std::is_same_v<T, double>) return DType::Float64;
  if (std::is_same_v<T, uint8_t>) return DType::Uint8;
  if (std::is_same_v<T, uint16_t>) return DType::Uint16;
  if (std::is_same_v<T, int32_t>) return DType::Int32;
  return std::is_same_v<T, int64_t> ? DType::Int64 : DType::Uint64;
}

// One vector of To, from as many values of a type that is no wider.
template <class To, class From>
HWY_INLINE Vec<To> loadAs(const From* from) {
  const auto values = hn::LoadU(hn::Rebind<From, Tag<To>>(), from);
  if constexpr (std::is_same_v<To, From>) {
    return values;
  } else if constexpr (std::is_same_v<To, double> && sizeof(From) < 4) {
    return hn::PromoteTo(Tag<To>(), hn::PromoteTo(hn::Rebind<int32_t, Tag<To>>(), values));
  } else {
    return hn::PromoteTo(Tag<To>(), values);
  }
}

// LaneType holds partial results for `kDepth` groups, which then move to a TotalType.
template <class LaneType, class TotalType = LaneType, int32_t kGroups = 64>
struct Sum {
  using Lane = LaneType;
  using Total = TotalType;
  static constexpr int32_t kDepth = kGroups;
  static constexpr Lane kIdentity = 0;

  template <class V>
  static HWY_INLINE V combine(V total, V more) {
    return hn::Add(total, more);
  }
};

// At most 12 float32 additions lie between a value and its float64 total, so the error is at most
// 12 * 2^-24 of the magnitudes, at any length.
using Float32Sum = Sum<float, double, 8>;

// 8 groups are 256 bytes, whose sum fits 16 bits.
using ByteSum = Sum<uint16_t, double, 8>;

template <class InType>
struct Unchanged {
  using In = InType;
  static constexpr bool kCentered = false;

  template <class Lane>
  static HWY_INLINE Vec<Lane> lanes(const In* values, Vec<Lane> /*center*/) {
    return loadAs<Lane>(values);
  }
};

// totals[i] = combine(totals[i], partials[i]).
template <class Monoid, class Partial>
HWY_NOINLINE void mergeInto(const void* partials, int32_t count, void* totals) {
  using Total = typename Monoid::Total;
  auto* out = static_cast<Total*>(totals);
  generate(Tag<Total>(), count, out, [&](int32_t i) {
    return Monoid::combine(load(out + i), loadAs<Total>(static_cast<const Partial*>(partials) + i));
  });
}

template <class Monoid, class Map>
class FoldLoops {
 public:
  static constexpr Fold table() {
    return {dtypeOf<Total>(), dtypeOf<Lane>(),         static_cast<double>(Monoid::kIdentity), runs,
            columns,          mergeInto<Monoid, Total>};
  }

 private:
  using In = typename Map::In;
  using Lane = typename Monoid::Lane;
  using Total = typename Monoid::Total;
  using V = Vec<Lane>;
  using OneTotal = hn::FixedTag<Total, 1>;

  static constexpr int32_t kStep = kLanes<Lane>;
  static constexpr int32_t kGroupValues = kGroup * kStep;

  static HWY_INLINE V lanesAt(const In* values, V center) {
    return Map::template lanes<Lane>(values, center);
  }

  template <int32_t kCount = kGroup, class Lanes>
  static HWY_INLINE V tree(Lanes lanes) {
    if constexpr (kCount == 1) {
      return lanes(0);
    } else if constexpr (kCount < kGroup) {
      return Monoid::combine(tree<kCount - 1>(lanes), lanes(kCount - 1));
    } else {
      return Monoid::combine(tree<2>(lanes), Monoid::combine(lanes(2), lanes(3)));
    }
  }

  // All ones in the lanes of a group's first `count` values.
  using Window = std::array<V, kGroup>;

  static HWY_INLINE Window windowOf(int32_t count) {
    static constexpr auto kOnesThenZeros = [] {
      std::array<uint8_t, 2 * kGroup * 16> bytes{};
      std::fill_n(bytes.begin(), kGroup * 16, 0xff);
      return bytes;
    }();
    const uint8_t* first = kOnesThenZeros.data() + (kGroupValues - count) * sizeof(Lane);
    const auto at = [&](int32_t k) { return hn::BitCast(Tag<Lane>(), load(first + 16 * k)); };
    return {at(0), at(1), at(2), at(3)};
  }

  // Up to a group of values, with no branch on their count: rows of a few would mispredict it.
  static HWY_INLINE V partialGroup(const In* values, int32_t count, const Window& window,
                                   V center) {
    const auto masked = [&](int32_t k) {
      const V inside = window[k];
      const V lanes = lanesAt(values + k * kStep, center);
      if constexpr (Monoid::kIdentity == 0) {
        return hn::And(inside, lanes);
      } else {
        return hn::IfVecThenElse(inside, lanes, splat(Monoid::kIdentity));
      }
    };
    // Sixteen bytes hold most short rows.
    if (sizeof(In) == 1 && count <= 16) return tree<std::min(16 / kStep, kGroup)>(masked);
    return tree(masked);
  }

  template <int kDistance = kStep / 2>
  static HWY_INLINE Total acrossLanes(V lanes) {
    if constexpr (kDistance == 0) {
      return static_cast<Total>(hn::GetLane(lanes));
    } else {
      const V upper =
          hn::CombineShiftRightBytes<kDistance * sizeof(Lane)>(Tag<Lane>(), lanes, lanes);
      return acrossLanes<kDistance / 2>(Monoid::combine(lanes, upper));
    }
  }

  static HWY_INLINE Total combineTotals(Total total, Total more) {
    if constexpr (std::is_floating_point_v<Total> && Monoid::kIdentity == 0) {
      return total + more;
    } else {
      return hn::GetLane(Monoid::combine(hn::Set(OneTotal(), total), hn::Set(OneTotal(), more)));
    }
  }

  static HWY_INLINE Total foldRun(const In* values, int32_t count, V center, Total total) {
    while (count > kGroupValues) {
      const int32_t groups = std::min(count / kGroupValues, Monoid::kDepth);
      const In* end = values + groups * kGroupValues;
      V lanes = splat(Monoid::kIdentity);
      do {
        const V group = tree([&](int32_t k) { return lanesAt(values + k * kStep, center); });
        lanes = Monoid::combine(lanes, group);
        values += kGroupValues;
      } while (values != end);
      total = combineTotals(total, acrossLanes(lanes));
      count -= groups * kGroupValues;
    }
    return combineTotals(total, acrossLanes(partialGroup(values, count, windowOf(count), center)));
  }

  static void runs(const void* values, Runs runs, const void* centers, void* totals) {
    auto* out = static_cast<Total*>(totals);
    const auto centerOf = [&](int32_t run) {
      return splat(Map::kCentered ? static_cast<const Lane*>(centers)[run] : Lane{});
    };
    if (runs.splits == nullptr && runs.length <= kGroupValues) {
      // Short runs of one length share their masks, which stay in registers.
      const auto* first = static_cast<const In*>(values);
      const Window window = windowOf(runs.length);
      for (int32_t run = 0; run < runs.count; ++run, first += runs.length) {
        const V lanes = partialGroup(first, runs.length, window, centerOf(run));
        out[run] = combineTotals(out[run], acrossLanes(lanes));
      }
      return;
    }
    int32_t start = runs.splits == nullptr ? 0 : runs.splits[0];
    for (int32_t run = 0; run < runs.count; ++run) {
      const int32_t end = runs.splits == nullptr ? start + runs.length : runs.splits[run + 1];
      out[run] =
          foldRun(static_cast<const In*>(values) + start, end - start, centerOf(run), out[run]);
      start = end;
    }
  }

  // out[j] = combine(out[j], column j of `kRows` rows).
  template <int32_t kRows>
  static HWY_INLINE void accumulate(const In* values, Rows rows, const Lane* centers, Lane* out) {
    generate(Tag<Lane>(), rows.width, out, [&](int32_t j) {
      const V center = Map::kCentered ? load(centers + j) : hn::Zero(Tag<Lane>());
      const auto lanesOfRow = [&](int32_t k) {
        return lanesAt(values + k * rows.stride + j, center);
      };
      return Monoid::combine(load(out + j), tree<kRows>(lanesOfRow));
    });
  }

  static HWY_INLINE void accumulateRows(const In* values, Rows rows, const Lane* centers,
                                        Lane* out) {
    for (; rows.rows >= kGroup; rows.rows -= kGroup, values += kGroup * rows.stride) {
      accumulate<kGroup>(values, rows, centers, out);
    }
    if (rows.rows == 3) {
      accumulate<3>(values, rows, centers, out);
      return;
    }
    for (; rows.rows > 0; --rows.rows, values += rows.stride)
      accumulate<1>(values, rows, centers, out);
  }

  static void columns(const void* valueData, Rows rows, const void* centerData, void* totals) {
    const auto* values = static_cast<const In*>(valueData);
    const auto* centers = static_cast<const Lane*>(centerData);
    if constexpr (std::is_same_v<Lane, Total>) {
      accumulateRows(values, rows, centers, static_cast<Lane*>(totals));
    } else {
      constexpr int32_t kRowsAtOnce = kGroup * Monoid::kDepth;
      alignas(16) Lane partials[kWidestRows + kStep];
      // In whole vectors, so that no row ends in a partial store.
      const int32_t padded = (rows.width + kStep - 1) & -kStep;
      for (int32_t row = 0; row < rows.rows; row += kRowsAtOnce) {
        for (int32_t j = 0; j < padded; j += kStep) store(splat(Monoid::kIdentity), partials + j);
        const Rows part{std::min(rows.rows - row, kRowsAtOnce), padded, rows.stride};
        accumulateRows(values + row * rows.stride, part, centers, partials);
        mergeInto<Monoid, Lane>(partials, rows.width, totals);
      }
    }
  }
};

template <class Monoid, class Map>
inline constexpr Fold kFold = FoldLoops<Monoid, Map>::table();

}  // namespace deckle::kernels
