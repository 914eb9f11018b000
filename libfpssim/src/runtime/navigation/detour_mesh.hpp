// Detour's copy of a polygon mesh. Some builds of Detour fuse multiply-adds, so it is given small
// whole numbers alone: their products are exact, and fusing them changes nothing.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <cstdint>

#include "runtime/math/vec3.hpp"

namespace fpssim {

inline float nearest_whole(float value) { return std::floor(value + 0.5F); }

struct DetourMesh {
  const dtNavMesh* navmesh = nullptr;
  const dtNavMeshQuery* query = nullptr;  // only for queryPolygons, which writes nothing
  dtQueryFilter filter;
  dtPolyRef first_reference = 0;  // that of polygon 0
  float height_scale = 1;         // from cells to Detour's heights
  Vec3 size;                      // in Detour's units

  dtPolyRef reference(uint32_t polygon) const { return first_reference + polygon; }
  uint32_t polygon(dtPolyRef reference) const { return reference - first_reference; }

  // The nearest point of Detour's lattice to a point in cells.
  std::array<float, 3> rounded(Vec3 point) const;

  // Visits, in no fixed order, at least the polygons within `reach` cells of the vertical line.
  template <class Visit>
  void for_polygons_near(Vec3 point, float reach, const Visit& visit) const {
    struct Visitor final : dtPolyQuery {
      Visitor(const DetourMesh& owner, const Visit& callback) : mesh(owner), call(callback) {}
      void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* references,
                   int count) override {
        for (int i = 0; i < count; ++i) call(mesh.polygon(references[i]));
      }
      const DetourMesh& mesh;
      const Visit& call;
    } visitor(*this, visit);
    query_column(point, reach, visitor);
  }

 private:
  void query_column(Vec3 point, float reach, dtPolyQuery& visitor) const;
};

}  // namespace fpssim
