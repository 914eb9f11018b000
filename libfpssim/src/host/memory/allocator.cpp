#include "host/memory/allocator.hpp"

#include <algorithm>
#include <new>

#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

// So that a host can pass both numbers straight to aligned_alloc or posix_memalign.
size_t host_alignment(size_t alignment) { return std::max<size_t>(alignment, 16); }

size_t host_size(size_t bytes, size_t alignment) {
  const size_t unit = host_alignment(alignment);
  return (bytes + unit - 1) / unit * unit;
}

}  // namespace

void* allocate_from(const fps_allocator& source, size_t bytes, size_t alignment) {
  if ((source.allocate == nullptr) != (source.release == nullptr))
    throw Error("an allocator needs both of its functions");
  if (source.allocate == nullptr) return ::operator new (bytes, std::align_val_t{alignment});
  void* memory =
      source.allocate(source.context, host_size(bytes, alignment), host_alignment(alignment));
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void release_to(const fps_allocator& source, void* memory, size_t bytes, size_t alignment) {
  if (source.release == nullptr) return ::operator delete (memory, std::align_val_t{alignment});
  source.release(source.context, memory, host_size(bytes, alignment));
}

}  // namespace fpssim
