// The runtime allocates nothing. Whoever runs it gives it memory, once, through this.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

class dtNavMeshQuery;

namespace fpssim {

class Arena {
 public:
  // Not initialised, so that only the pages in use cost memory.
  template <class T>
  std::span<T> raw_array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    // In WebAssembly, allocations are aligned less strictly than vectors.
    constexpr size_t slack = alignof(T) > alignof(std::max_align_t) ? alignof(T) : 0;
    size_t room = count * sizeof(T) + slack;
    void* memory = allocate(room);
    return {static_cast<T*>(std::align(alignof(T), count * sizeof(T), memory, room)), count};
  }

  template <class T>
  std::span<T> array(size_t count) {
    const std::span<T> items = raw_array<T>(count);
    std::uninitialized_value_construct(items.begin(), items.end());
    return items;
  }

  // Detour allocates its own search nodes, so it counts as memory too.
  virtual dtNavMeshQuery& detour_query(int node_count) = 0;

 protected:
  ~Arena() = default;

 private:
  // It lasts as long as the arena, and is never null.
  virtual void* allocate(size_t bytes) = 0;
};

}  // namespace fpssim
