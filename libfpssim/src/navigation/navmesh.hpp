#pragma once

#include <memory>
#include <optional>

#include "math/random.hpp"
#include "navigation/polygon_mesh.hpp"

namespace fpssim {

// A polygon mesh made ready for queries. It never changes, so threads may share it.
class Navmesh {
 public:
  explicit Navmesh(PolygonMesh mesh);
  ~Navmesh();

  const PolygonMesh& mesh() const { return mesh_; }
  uint32_t polygon_count() const;

  // A point drawn evenly by area from the largest connected region, so that all such points can
  // reach each other. Its height is the polygon's, which only approximates the floor.
  std::optional<Vec3> random_point(Random& random) const;
  // The same, from the region that `near` stands in.
  std::optional<Vec3> random_point(Random& random, Vec3 near) const;

 private:
  PolygonMesh mesh_;
};

}  // namespace fpssim
