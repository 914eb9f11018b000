// The baked navmesh as it is stored: Recast's polygons, in whole cells.
#pragma once

#include <cstdint>
#include <vector>

#include "io/record.hpp"
#include "math/vec3.hpp"

namespace fpssim {

// The body that a navmesh was baked for.
struct NavBody {
  float radius = 0;
  float height = 0;
  float max_step_height = 0;
  float max_slope_angle = 0;
  uint32_t collision_mask = 0;

  friend bool operator==(const NavBody&, const NavBody&) = default;
};

inline constexpr int corners_per_polygon = 6;

struct PolygonMesh {
  NavBody body;
  Vec3 origin;  // relative to the level's origin
  float cell_size = 0;
  float cell_height = 0;
  std::vector<uint16_t> vertices;  // three each, in Recast's Y-up order
  std::vector<uint16_t> polygons;  // corners_per_polygon vertices, then as many neighbours
};

Record to_record(const PolygonMesh& mesh);
// Refuses anything that could make Detour assert, hang or read out of bounds.
PolygonMesh read_polygon_mesh(const Record& record);

}  // namespace fpssim
