// Memory from the host's own functions if it gave any, and otherwise from the heap.
#pragma once

#include <vector>

#include "fpssim/fpssim.h"

namespace fpssim {

void* allocate_from(const fps_allocator& source, size_t bytes, size_t alignment);
void release_to(const fps_allocator& source, void* memory, size_t bytes, size_t alignment);

template <class T>
struct HostAllocator {
  using value_type = T;

  HostAllocator(const fps_allocator& its_source) : source(its_source) {}
  template <class Other>
  HostAllocator(const HostAllocator<Other>& other) : source(other.source) {}

  T* allocate(size_t count) const {
    return static_cast<T*>(allocate_from(source, count * sizeof(T), alignof(T)));
  }
  void deallocate(T* items, size_t count) const {
    release_to(source, items, count * sizeof(T), alignof(T));
  }
  bool operator==(const HostAllocator& other) const {
    return source.release == other.source.release && source.context == other.source.context;
  }

  fps_allocator source;
};

template <class T>
using HostVector = std::vector<T, HostAllocator<T>>;

}  // namespace fpssim
