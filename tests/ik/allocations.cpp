#include <cstdlib>
#include <new>

// Counts allocations by replacing operator new. ASan still watches the malloc underneath.

namespace {
thread_local long count = 0;
}

namespace ik::test {
long allocations() { return count; }
}  // namespace ik::test

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++count;
  return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
