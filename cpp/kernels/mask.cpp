#include "kernels/mask.h"

#include "kernels/simd.h"

namespace deckle::kernels {
namespace {

constexpr Tag<uint8_t> kBytes;

}  // namespace

void andMasks(const uint8_t* a, const uint8_t* b, int32_t count, uint8_t* out) {
  generate(kBytes, count, out, [&](int32_t i) { return hn::And(load(a + i), load(b + i)); });
}

void orMasks(const uint8_t* a, const uint8_t* b, int32_t count, uint8_t* out) {
  generate(kBytes, count, out, [&](int32_t i) { return hn::Or(load(a + i), load(b + i)); });
}

void notMask(const uint8_t* mask, int32_t count, uint8_t* out) {
  generate(kBytes, count, out,
           [&](int32_t i) { return hn::Xor(load(mask + i), splat(uint8_t{1})); });
}

int32_t countTrue(const uint8_t* mask, int32_t count) {
  int32_t trues = 0;
  int32_t i = 0;
  for (; count - i >= kLanes<uint8_t>; i += kLanes<uint8_t>) {
    trues += static_cast<int32_t>(hn::CountTrue(kBytes, loadBools<uint8_t>(mask + i)));
  }
  const auto last = hn::And(loadBools<uint8_t>(mask + i), hn::FirstN(kBytes, count - i));
  return trues + static_cast<int32_t>(hn::CountTrue(kBytes, last));
}

int32_t findByte(const uint8_t* bytes, int32_t count, uint8_t value) {
  return findFirst<uint8_t>(count,
                            [&](int32_t i) { return hn::Eq(load(bytes + i), splat(value)); });
}

void indicesOfTrue(const uint8_t* mask, int32_t trues, int32_t* out) {
  const int32_t* end = out + trues;
  for (int32_t at = 0; out != end; at += kLanes<uint8_t>) {
    auto bits = static_cast<uint32_t>(hn::BitsFromMask(kBytes, loadBools<uint8_t>(mask + at)));
    for (; bits != 0 && out != end; bits &= bits - 1) *out++ = at + __builtin_ctz(bits);
  }
}

void select(const uint8_t* mask, const void* a, const void* b, int32_t count, int32_t width,
            void* out) {
  visitWidth(width, [&]<class T>(T) {
    generate(Tag<T>(), count, static_cast<T*>(out), [&](int32_t i) {
      return hn::IfThenElse(loadBools<T>(mask + i), load(static_cast<const T*>(a) + i),
                            load(static_cast<const T*>(b) + i));
    });
  });
}

void selectOrFill(const uint8_t* mask, const void* a, const void* fill, int32_t count,
                  int32_t width, void* out) {
  visitWidth(width, [&]<class T>(T) {
    const auto filler = splat(*static_cast<const T*>(fill));
    generate(Tag<T>(), count, static_cast<T*>(out), [&](int32_t i) {
      return hn::IfThenElse(loadBools<T>(mask + i), load(static_cast<const T*>(a) + i), filler);
    });
  });
}

}  // namespace deckle::kernels
