// The heap, for the blocks that TypeScript owns, and for tests of how it behaves.

#include <emscripten/bind.h>
#include <emscripten/stack.h>

#include <cstdlib>

#include "core/arena.h"

namespace deckle::bindings {
namespace {

uintptr_t allocate(uintptr_t bytes) { return reinterpret_cast<uintptr_t>(tryAllocate(bytes)); }

void release(uintptr_t pointer) { std::free(reinterpret_cast<void*>(pointer)); }

uintptr_t stackPointer() { return emscripten_stack_get_current(); }

}  // namespace

EMSCRIPTEN_BINDINGS(heap) {
  emscripten::function("allocateBlock", allocate);
  emscripten::function("freeBlock", release);
  emscripten::function("failAllocations", failAllocations);
  emscripten::function("stackPointer", stackPointer);
}

}  // namespace deckle::bindings
