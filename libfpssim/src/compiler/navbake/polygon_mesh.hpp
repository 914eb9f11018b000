// The baked navmesh as it is stored: convex polygons, in whole cells.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/support/record.hpp"
#include "runtime/navigation/link.hpp"
#include "runtime/navigation/nav_body.hpp"
#include "runtime/navigation/polygon.hpp"

namespace fpssim {

// What the winding of the faces suggests about a floor. The numbers are stored in files.
enum class FloorFacing : uint8_t {
  front = 0,   // the face looks up
  back = 1,    // it looks down: ground that is inside out, or the roof of a hollow room
  inside = 2,  // it looks down and the highest above it looks up, as within a closed solid
};

struct PolygonMesh {
  NavBody body;
  Vec3 origin;  // relative to the level's origin
  float cell_size = 0;
  float cell_height = 0;
  std::vector<uint32_t> vertices;     // three each, in Recast's Y-up order: x, height, y
  std::vector<uint32_t> polygons;     // corners_per_polygon vertices, then as many neighbours
  std::vector<FloorFacing> footings;  // one for each polygon; missing ones are `front`
  Gait gait;                          // that the links are for
  std::vector<Link> links;
};

inline constexpr size_t polygon_stride = size_t{2} * corners_per_polygon;

inline uint32_t polygon_count(const PolygonMesh& mesh) {
  return static_cast<uint32_t>(mesh.polygons.size() / polygon_stride);
}

// Drops the polygons and joins that read_polygon_mesh would refuse.
void remove_faulty_polygons(PolygonMesh& mesh);

Record to_record(const PolygonMesh& mesh);
// Refuses anything that could make Detour assert, hang or read out of bounds.
PolygonMesh read_polygon_mesh(const Record& record);

// The mesh's vertex indices must be in range.
std::vector<Polygon> unpack_polygons(const PolygonMesh& mesh);

}  // namespace fpssim
