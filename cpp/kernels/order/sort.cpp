// A key is read 32 bits at a time, and its later bits only where the earlier ones tie.

#include "kernels/order/sort.h"

#include <algorithm>
#include <cstring>

#include "kernels/order/ordered_bits.h"

namespace deckle::kernels {
namespace {

// A string's digits are three bytes, and then how many bytes are left, up to four.
constexpr int32_t kBytesPerLevel = 3;
constexpr uint32_t kContinues = kBytesPerLevel + 1;

uint32_t stringDigits(std::string_view text, int32_t level) {
  const int32_t offset = level * kBytesPerLevel;
  const uint32_t left = std::min<uint32_t>(text.size() - offset, kContinues);
  uint32_t word = 0;
  std::memcpy(&word, text.data() + offset, sizeof(word));
  const uint32_t mask = ~(~0U >> (8 * std::min<uint32_t>(left, kBytesPerLevel)));
  return (__builtin_bswap32(word) & mask) | left;
}

class Sorter {
 public:
  Sorter(const Keys& keys, bool descending, SortItem* spare)
      : keys_(keys), flip_(descending ? ~uint64_t{0} : 0), spare_(spare) {}

  // Sorts items that tie on every level before `level`. The largest group of new ties is looped
  // over, so the recursion is at most log2(count) deep however long the strings are.
  void sort(SortItem* items, int32_t count, int32_t level) const {
    for (; count > 1; ++level) {
      loadDigits(items, count, level);
      sortByDigits(items, count, spare_);
      if (keys_.dtype != DType::String && 4 * (level + 1) == widthOf(keys_.dtype)) return;

      SortItem* largest = items;
      int32_t largestCount = 0;
      for (int32_t start = 0, end = 0; start < count; start = end) {
        const uint32_t digits = digitsOf(items[start]);
        while (end < count && digitsOf(items[end]) == digits) ++end;
        int32_t tied = end - start;
        if (tied == 1 || !continues(digits)) continue;
        SortItem* group = items + start;
        if (tied > largestCount) {
          std::swap(group, largest);
          std::swap(tied, largestCount);
        }
        sort(group, tied, level + 1);
      }
      items = largest;
      count = largestCount;
    }
  }

 private:
  bool continues(uint32_t digits) const {
    return keys_.dtype != DType::String || ((digits ^ flip_) & 0xFF) == kContinues;
  }

  void loadDigits(SortItem* items, int32_t count, int32_t level) const {
    const Keys keys = keys_;
    const uint64_t flip = flip_;
    const auto loadEach = [&](auto digitsAt) {
#pragma clang loop vectorize(disable)
      for (int32_t i = 0; i < count; ++i) {
        const int32_t position = positionIn(items[i]);
        items[i] = makeItem(static_cast<uint32_t>(digitsAt(position)), position);
      }
    };
    if (keys.dtype == DType::String) {
      loadEach([&](int32_t at) { return stringDigits(keys.bytesAt(at), level) ^ flip; });
      return;
    }
    visitNumberKeys(keys, [&]<class T>(T) {
      const int32_t shift = sizeof(T) == 8 && level == 0 ? 32 : 0;
      loadEach([&](int32_t at) { return orderedBits(keys.values<T>()[at], flip) >> shift; });
    });
  }

  Keys keys_;
  uint64_t flip_;
  SortItem* spare_;
};

}  // namespace

void sortItems(const Keys& keys, bool descending, SortItem* items, int32_t count, SortItem* spare) {
  Sorter(keys, descending, spare).sort(items, count, 0);
}

void sortRun(const Keys& keys, KeyRun run, bool descending, SortItem* scratch, int32_t* out) {
  int32_t present = 0;
  for (int32_t i = 0; i < run.count; ++i) {
    const int32_t position = run.start + i * run.stride;
    scratch[present] = makeItem(0, position);
    present += static_cast<int32_t>(keys.isValid(position));
  }
  sortItems(keys, descending, scratch, present, scratch + present);
  for (int32_t i = 0; i < present; ++i) out[i * run.stride] = positionIn(scratch[i]);
  if (present < run.count) listNulls(keys, run, run.count - present, out + present * run.stride);
}

void listNulls(const Keys& keys, KeyRun run, int32_t count, int32_t* out) {
  for (int32_t i = 0, found = 0; found < count; ++i) {
    const int32_t position = run.start + i * run.stride;
    if (!keys.isValid(position)) out[run.stride * found++] = position;
  }
}

void indicesInRun(KeyRun run, int32_t* positions) {
  for (int32_t i = 0; i < run.count; ++i) {
    int32_t& position = positions[i * run.stride];
    position = (position - run.start) / run.stride;
  }
}

}  // namespace deckle::kernels
