#include "core/buffer.h"

#include <cstring>

namespace deckle {

Buffer allocateBuffer(int64_t bytes) {
  if (bytes >= 0 && bytes <= kInlineBytes) {
    return {static_cast<std::byte*>(allocateScratch(bytes)), static_cast<int32_t>(bytes)};
  }
  Block* block = allocateBlock(bytes);
  return {block->data, block->bytes, block};
}

Buffer allocateWithSpare(int64_t bytes, int32_t spare) {
  checkBufferSize(bytes);
  const auto size = static_cast<int32_t>(bytes);
  if (size <= kInlineBytes) return {static_cast<std::byte*>(allocateScratch(size + spare)), size};
  return allocateBuffer(bytes + spare).slice(0, size);
}

Buffer zeroBuffer(int64_t bytes) {
  const Buffer buffer = allocateBuffer(bytes);
  std::memset(buffer.data, 0, buffer.bytes);
  return buffer;
}

Buffer copyBuffer(const void* data, int32_t bytes) {
  const Buffer buffer = allocateBuffer(bytes);
  if (bytes > 0) std::memcpy(buffer.data, data, bytes);
  return buffer;
}

}  // namespace deckle
