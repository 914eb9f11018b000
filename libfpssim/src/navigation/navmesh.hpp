#pragma once

#include <memory>
#include <optional>

#include "math/random.hpp"
#include "navigation/polygon.hpp"
#include "navigation/polygon_mesh.hpp"

namespace fpssim {

class DetourMesh;

// A polygon mesh made ready for queries. It never changes, so threads may share it.
class Navmesh {
 public:
  explicit Navmesh(PolygonMesh mesh);
  Navmesh(Navmesh&& other) noexcept;
  Navmesh& operator=(Navmesh&& other) noexcept;
  ~Navmesh();

  const PolygonMesh& mesh() const { return mesh_; }
  uint32_t polygon_count() const;

  // A point drawn evenly by area from the largest connected region, so that all such points can
  // reach each other. Its height is the polygon's, which only approximates the floor. What
  // seems to be the inside of a solid does not count toward a region's size.
  std::optional<Vec3> random_point(Random& random) const;
  // The same, from the region that `near` stands in.
  std::optional<Vec3> random_point(Random& random, Vec3 near) const;

  // The rest is for route finding, and works in cells.
  Vec3 to_cells(Vec3 position) const { return (position - mesh_.origin) / mesh_.cell_size; }
  Vec3 from_cells(Vec3 point) const { return mesh_.origin + point * mesh_.cell_size; }
  std::span<const Polygon> polygons() const { return polygons_; }
  // There is none unless there are polygons.
  const DetourMesh& detour() const { return *detour_; }

  // The floor under `feet`, or one within about a metre of them: bodies come closer to walls and
  // drops than the mesh does.
  std::optional<Spot> locate(Vec3 feet) const;
  bool are_connected(const Spot& a, const Spot& b) const;
  // The nearest spot to `point` that can be reached from `start`.
  Spot nearest_reachable(const Spot& start, Vec3 point) const;

 private:
  // Polygons that can all reach each other.
  struct Region {
    std::vector<uint32_t> polygons;
    std::vector<double> area_so_far;
  };

  void add_region(uint32_t first_polygon);
  Vec3 random_point_in(const Region& region, Random& random) const;

  PolygonMesh mesh_;
  std::vector<Polygon> polygons_;
  std::vector<uint32_t> region_of_;
  std::vector<Region> regions_;
  uint32_t largest_region_ = 0;
  std::unique_ptr<DetourMesh> detour_;
};

}  // namespace fpssim
