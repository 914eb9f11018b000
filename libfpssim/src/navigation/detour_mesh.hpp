// Detour's copy of a polygon mesh. Some builds of Detour fuse multiply-adds, so it is given small
// whole numbers alone: their products are exact, and fusing them changes nothing.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>

#include "math/bounds.hpp"
#include "navigation/polygon_mesh.hpp"

namespace fpssim {

class DetourMesh {
 public:
  // The mesh must have polygons.
  explicit DetourMesh(const PolygonMesh& mesh);

  const dtNavMesh& navmesh() const { return navmesh_; }
  const dtQueryFilter& filter() const { return filter_; }
  dtPolyRef reference(uint32_t polygon) const { return first_reference_ + polygon; }
  uint32_t polygon(dtPolyRef reference) const { return reference - first_reference_; }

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

  dtNavMesh navmesh_;
  // Only for queryPolygons, which writes nothing, so that threads may share it.
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  dtPolyRef first_reference_ = 0;
  float height_scale_ = 1;
  Vec3 size_;
};

}  // namespace fpssim
