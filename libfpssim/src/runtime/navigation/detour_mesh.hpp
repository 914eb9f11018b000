// Detour's copy of a polygon mesh. Some builds of Detour fuse multiply-adds, so it is given small
// whole numbers alone: their products are exact, and fusing them changes nothing.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <cstdint>
#include <span>

#include "runtime/math/bounds.hpp"
#include "runtime/math/vec3.hpp"

namespace fpssim {

inline float nearest_whole(float value) { return std::floor(value + 0.5F); }

// Detour takes the top bit of a neighbour's index for a flag.
inline constexpr uint32_t max_detour_polygons = 0x7fff;

// A run of polygons that one of Detour's tiles can hold.
struct DetourPart {
  const dtNavMesh* navmesh = nullptr;
  const dtNavMeshQuery* query = nullptr;  // only for queryPolygons, which writes nothing
  dtPolyRef first_reference = 0;
  uint32_t first_polygon = 0;
  Bounds bounds;  // in Detour's units

  dtPolyRef reference(uint32_t polygon) const { return first_reference + polygon - first_polygon; }
  uint32_t polygon(dtPolyRef reference) const {
    return first_polygon + reference - first_reference;
  }
};

struct DetourMesh {
  std::span<const DetourPart> parts;
  dtQueryFilter filter;
  float scale = 1;         // from cells to Detour's widths
  float height_scale = 1;  // and to its heights
  // It has one part, and is small enough for exact searches. Otherwise it only looks polygons up.
  bool can_search = false;

  // The nearest point of Detour's lattice to a point in cells.
  std::array<float, 3> rounded(Vec3 point) const;

  // Visits, in no fixed order, at least the polygons within `reach` cells of the vertical line.
  template <class Visit>
  void for_polygons_near(Vec3 point, float reach, const Visit& visit) const {
    struct Visitor final : dtPolyQuery {
      Visitor(const DetourPart& owner, const Visit& callback) : part(owner), call(callback) {}
      void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* references,
                   int count) override {
        for (int i = 0; i < count; ++i) call(part.polygon(references[i]));
      }
      const DetourPart& part;
      const Visit& call;
    };
    for (const DetourPart& part : parts) {
      Visitor visitor(part, visit);
      query_column(part, point, reach, visitor);
    }
  }

 private:
  void query_column(const DetourPart& part, Vec3 point, float reach, dtPolyQuery& visitor) const;
};

}  // namespace fpssim
