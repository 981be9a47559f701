// The vectors that a Fold has in hand, one for each of its parts.
#pragma once

#include <array>

#include "kernels/fold/parts.h"

namespace deckle::kernels {

// Vectors are combined as a tree of this many, which keeps dependency chains and rounding short.
inline constexpr int32_t kGroup = 4;

template <class Monoid, class Map>
struct Partials {
  using In = typename Map::In;
  using Lane = typename Monoid::Lane;
  using Total = typename Monoid::Total;
  static constexpr bool kCentered = !std::is_void_v<typename Map::Center>;
  using Center = std::conditional_t<kCentered, typename Map::Center, Lane>;
  using CenterTag = hn::Rebind<Center, Tag<Lane>>;
  using Centers = hn::Vec<CenterTag>;
  using Partial = std::array<Vec<Lane>, Map::kParts>;

  static constexpr int32_t kStep = kLanes<Lane>;

  // An array of `make(part)`.
  static HWY_INLINE auto byPart(auto make) {
    if constexpr (Map::kParts == 1) {
      return std::array{make(0)};
    } else {
      return std::array{make(0), make(1)};
    }
  }

  static HWY_INLINE void forEachPart(auto visit) {
    visit(0);
    if constexpr (Map::kParts > 1) visit(1);
  }

  template <class T = Lane>
  static HWY_INLINE auto identity() {
    return byPart([](int32_t /*part*/) { return splat(static_cast<T>(Monoid::kIdentity)); });
  }

  template <class Vectors>
  static HWY_INLINE Vectors combine(const Vectors& total, const Vectors& more) {
    return byPart([&](int32_t part) { return Monoid::combine(total[part], more[part]); });
  }

  static HWY_INLINE Partial read(const In* values, auto centers) {
    return Partial{Map::read(values, centers)};
  }

  static HWY_INLINE Partial tree(auto readOne) {
    return combine(combine(readOne(0), readOne(1)), combine(readOne(2), readOne(3)));
  }
};

}  // namespace deckle::kernels
