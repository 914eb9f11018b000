#include "compiler/geometry/parts.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "compiler/geometry/ear_clipping.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/progress.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

// Cutting a concave polygon takes time that grows with the square of this.
constexpr size_t max_polygon_corners = 16'384;

void check_corner(WorldPoint corner) {
  for (const double coordinate : {corner.x, corner.y, corner.z}) {
    if (!std::isfinite(coordinate)) throw Error("a corner is not a finite number");
    if (std::abs(coordinate) > max_coordinate) {
      throw Error("a corner has the coordinate " + number_text(coordinate) +
                  ", past the limit of " + number_text(max_coordinate) +
                  " m from the origin; is the scale right?");
    }
  }
}

}  // namespace

WorldPoint to_world(WorldPoint point, const MeshFrame& frame) {
  // Unlike negation, subtracting from zero never makes a negative zero.
  if (frame.up == UpAxis::y) point = {point.x, 0 - point.z, point.y};
  return {point.x * frame.scale, point.y * frame.scale, point.z * frame.scale};
}

void check_room(const LevelParts& parts, size_t triangles) {
  if (parts.triangles.size() + triangles > max_triangles) {
    throw Error("the level is past the limit of " + std::to_string(max_triangles) + " triangles");
  }
}

void add_triangle(LevelParts& parts, const WorldTriangle& triangle) {
  for (const WorldPoint corner : triangle.corners) check_corner(corner);
  check_room(parts, 1);
  parts.triangles.push_back(triangle);
  Heartbeat::count();
}

void add_polygon(LevelParts& parts, std::span<const WorldPoint> corners, uint32_t layers) {
  if (corners.size() < 3 || corners.size() > max_polygon_corners) {
    throw Error("a face has " + std::to_string(corners.size()) + " corners; expected 3 to " +
                std::to_string(max_polygon_corners));
  }
  if (corners.size() == 3) {
    return add_triangle(parts, {{corners[0], corners[1], corners[2]}, layers});
  }
  for (const auto [a, b, c] : clip_ears(corners)) {
    add_triangle(parts, {{corners[a], corners[b], corners[c]}, layers});
  }
}

void add_object(LevelParts& parts, std::string_view list, const Json& object) {
  parts.objects.push_back({std::string(list), object.dump()});
}

void mark_as_clip(LevelParts& parts, size_t first) {
  for (size_t i = first; i < parts.triangles.size(); ++i) parts.triangles[i].clip = true;
}

}  // namespace fpssim
