#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

namespace deckle::kernels {

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

// An unsigned integer that orders as the value does, or the other way if `flip` is all ones. Both
// zeros give the same one, and every NaN gives the highest.
template <class T>
BitsOf<T> orderedBits(T value, BitsOf<T> flip = 0) {
  using Bits = BitsOf<T>;
  constexpr int32_t kSignPlace = 8 * sizeof(T) - 1;
  constexpr Bits kSign = Bits{1} << kSignPlace;
  if constexpr (std::is_floating_point_v<T>) {
    // Adding 0 turns -0 into 0.
    const Bits bits = std::bit_cast<Bits>(value + T{0});
    const Bits ordered = bits ^ (kSign | (Bits{0} - (bits >> kSignPlace))) ^ flip;
    return std::isnan(value) ? ~Bits{0} : ordered;
  } else {
    return static_cast<Bits>(value) ^ (std::is_signed_v<T> ? kSign : 0) ^ flip;
  }
}

}  // namespace deckle::kernels
