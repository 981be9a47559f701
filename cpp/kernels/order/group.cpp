#include "kernels/order/group.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "kernels/order/ordered_bits.h"

namespace deckle::kernels {
namespace {

constexpr int32_t kNone = -1;
constexpr uint32_t kFewestSlots = 256;

// Up to this size, the table is kept nearly empty: each collision is a mispredicted branch.
constexpr uint32_t kMostSparseSlots = 1 << 15;
constexpr uint32_t kSparseSlotsForEach = 16;

// The finalizer of SplitMix64. It is one to one, so numbers with the same hash are the same.
uint64_t mix(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

// Up to eight bytes from `offset`, with zeros past the end.
uint64_t wordAt(std::string_view bytes, size_t offset) {
  uint64_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof(word));
  const size_t left = bytes.size() - offset;
  return left >= 8 ? word : word & ((uint64_t{1} << (8 * left)) - 1);
}

uint64_t hashBytes(std::string_view bytes) {
  uint64_t hash = bytes.size() * 0x9E3779B97F4A7C15U;
  for (size_t i = 0; i < bytes.size(); i += 8) hash = mix(hash ^ wordAt(bytes, i));
  return hash;
}

bool sameBytes(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); i += 8) {
    if (wordAt(a, i) != wordAt(b, i)) return false;
  }
  return true;
}

// A variant's -0 reads as its 0. js/values/variant.ts describes the bytes.
std::string_view canonicalBytes(const Keys& keys, int32_t position) {
  constexpr size_t kNumberBytes = 9;
  static constexpr char kZero[16] = {3};
  static constexpr char kNegativeZero[16] = {3, 0, 0, 0, 0, 0, 0, 0, '\x80'};
  const std::string_view bytes = keys.bytesAt(position);
  const bool isNegativeZero =
      keys.dtype == DType::Variant && sameBytes(bytes, {kNegativeZero, kNumberBytes});
  return isNegativeZero ? std::string_view(kZero, kNumberBytes) : bytes;
}

// Open addressing, at most half full.
class Grouper {
 public:
  explicit Grouper(GroupTable table) : table_(table) { rebuild(kFewestSlots); }

  int32_t size() const { return size_; }

  int32_t groupOfNull(int32_t position) {
    if (nullGroup_ == kNone) nullGroup_ = add(position, 0);
    return nullGroup_;
  }

  template <class SameKey>
  int32_t groupOf(int32_t position, uint64_t hash, SameKey sameKey) {
    uint32_t slot = hash & mask_;
    for (; table_.slots[slot] != kNone; slot = (slot + 1) & mask_) {
      const int32_t group = table_.slots[slot];
      if (table_.hashes[group] == hash && sameKey(table_.firsts[group])) return group;
    }
    const int32_t group = table_.slots[slot] = add(position, hash);
    const uint32_t slots = mask_ + 1;
    const uint32_t slotsForEach = slots < kMostSparseSlots ? kSparseSlotsForEach : 2;
    if (static_cast<uint32_t>(size_) > slots / slotsForEach) rebuild(2 * slots);
    return group;
  }

 private:
  int32_t add(int32_t position, uint64_t hash) {
    table_.hashes[size_] = hash;
    table_.firsts[size_] = position;
    return size_++;
  }

  [[gnu::noinline]] void rebuild(uint32_t slots) {
    mask_ = slots - 1;
    std::memset(table_.slots, kNone, slots * sizeof(int32_t));
    for (int32_t group = 0; group < size_; ++group) {
      if (group == nullGroup_) continue;
      uint32_t slot = table_.hashes[group] & mask_;
      while (table_.slots[slot] != kNone) slot = (slot + 1) & mask_;
      table_.slots[slot] = group;
    }
  }

  GroupTable table_;
  uint32_t mask_ = 0;
  int32_t size_ = 0;
  int32_t nullGroup_ = kNone;
};

}  // namespace

int64_t groupSlots(int32_t count) {
  const auto keys = static_cast<uint64_t>(count);
  const auto sparse =
      std::clamp<uint64_t>(kSparseSlotsForEach * keys, kFewestSlots, kMostSparseSlots);
  const uint64_t needed = std::max(2 * keys, sparse);
  return static_cast<int64_t>(std::bit_ceil(needed));
}

int32_t assignGroups(const Keys keys, int32_t count, GroupTable table, int32_t* groups) {
  Grouper grouper(table);
  const auto assignEach = [&](auto groupOfValue) {
    for (int32_t i = 0; i < count; ++i) {
      groups[i] = keys.isValid(i) ? groupOfValue(i) : grouper.groupOfNull(i);
    }
  };
  if (isBytes(keys.dtype)) {
    assignEach([&](int32_t i) {
      const std::string_view bytes = canonicalBytes(keys, i);
      return grouper.groupOf(i, hashBytes(bytes), [&](int32_t first) {
        return sameBytes(bytes, canonicalBytes(keys, first));
      });
    });
  } else {
    visitNumberKeys(keys, [&]<class T>(T) {
      assignEach([&](int32_t i) {
        const uint64_t hash = mix(orderedBits(keys.values<T>()[i]));
        return grouper.groupOf(i, hash, [](int32_t /*first*/) { return true; });
      });
    });
  }
  return grouper.size();
}

void collectGroups(int32_t* groups, int32_t count, int32_t groupCount, int32_t* splits,
                   int32_t* positions) {
  std::fill_n(splits, groupCount + 1, 0);
  // Each group's size, then its start, which filling the group moves to its end.
  int32_t* cursors = splits + 1;
  for (int32_t i = 0; i < count; ++i) ++cursors[groups[i]];
  int32_t total = 0;
  for (int32_t group = 0; group < groupCount; ++group)
    total += std::exchange(cursors[group], total);
  for (int32_t i = 0; i < count; ++i) groups[i] = cursors[groups[i]]++;
  for (int32_t i = 0; i < count; ++i) positions[groups[i]] = i;
}

}  // namespace deckle::kernels
