#include "host/memory/host_arena.hpp"

#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <utility>

namespace fpssim {

HostArena::HostArena(HostArena&& other) noexcept
    : source_(other.source_),
      pieces_(std::move(other.pieces_)),
      query_(std::exchange(other.query_, nullptr)) {}

HostArena::~HostArena() {
  if (query_ != nullptr) std::destroy_at(query_);
  for (const std::span<std::byte> piece : pieces_) {
    if (!piece.empty()) release_to(source_, piece.data(), piece.size(), alignof(std::max_align_t));
  }
}

dtNavMeshQuery& HostArena::detour_query(int node_count) {
  query_ = new (allocate(sizeof(dtNavMeshQuery))) dtNavMeshQuery();
  if (dtStatusFailed(query_->init(nullptr, node_count))) throw std::bad_alloc();
  return *query_;
}

void* HostArena::allocate(size_t bytes) {
  bytes = std::max<size_t>(bytes, 1);
  // Listed first, so that a failure to list it loses no memory.
  std::span<std::byte>& piece = pieces_.emplace_back();
  piece = {static_cast<std::byte*>(allocate_from(source_, bytes, alignof(std::max_align_t))),
           bytes};
  return piece.data();
}

}  // namespace fpssim
