#pragma once

#include "host/memory/allocator.hpp"
#include "runtime/memory/arena.hpp"

namespace fpssim {

// Each piece is an allocation of its own, so that sanitizers see where it ends.
class HostArena final : public Arena {
 public:
  explicit HostArena(const fps_allocator& source) : source_(source), pieces_(source) {}
  HostArena(HostArena&& other) noexcept;
  ~HostArena();

  // Only one. Its nodes come from Detour's own allocator, which is global.
  dtNavMeshQuery& detour_query(int node_count) override;

 private:
  void* allocate(size_t bytes) override;

  fps_allocator source_;
  HostVector<std::span<std::byte>> pieces_;
  dtNavMeshQuery* query_ = nullptr;
};

}  // namespace fpssim
