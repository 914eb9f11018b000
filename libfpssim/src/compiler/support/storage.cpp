#include "compiler/support/storage.hpp"

#include <DetourNavMeshQuery.h>

namespace fpssim {

dtNavMeshQuery& HeapArena::detour_query(int node_count) {
  dtNavMeshQuery& query = *pieces_.keep_object(std::make_unique<dtNavMeshQuery>());
  if (dtStatusFailed(query.init(nullptr, node_count))) throw std::bad_alloc();
  return query;
}

void* HeapArena::allocate(size_t bytes) {
  return pieces_.keep_object(std::make_unique_for_overwrite<std::byte[]>(bytes)).get();
}

}  // namespace fpssim
