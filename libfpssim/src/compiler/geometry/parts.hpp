// What shapes and importers add up to, in world metres, before it is baked.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "compiler/support/json.hpp"
#include "runtime/math/vec3.hpp"
#include "runtime/model/looks.hpp"

namespace fpssim {

struct WorldTriangle {
  std::array<WorldPoint, 3> corners;
  uint32_t layers = 1;
  bool clip = false;  // it blocks bodies, but neither shots nor sight
  Color color = no_color;
};

// A convex piece that is solid inside. Triangles alone cannot tell a crate from a room.
struct WorldHull {
  std::vector<WorldPoint> corners;
  uint32_t layers = 1;
};

struct SpawnPoint {
  WorldPoint position;
  float yaw = 0;
  int32_t team = -1;  // negative: any team
};

// An object that comes with the level.
struct LevelObject {
  std::string list;  // such as "zones"
  std::string json;  // as a scenario would give it, in world metres
};

struct LevelParts {
  std::vector<WorldTriangle> triangles;  // those of no area included
  std::vector<WorldHull> hulls;
  std::vector<SpawnPoint> spawns;
  std::vector<LevelObject> objects;
  double gravity_scale = 1;           // times the usual
  std::vector<std::string> left_out;  // a short line for each kind of thing that was not imported
};

enum class UpAxis : int32_t { y, z };

// How a mesh's own coordinates become world metres.
struct MeshFrame {
  UpAxis up = UpAxis::z;
  double scale = 1;
};

WorldPoint to_world(WorldPoint point, const MeshFrame& frame);

// Throws unless the level can take that many more.
void check_room(const LevelParts& parts, size_t triangles);

// Refuses a corner that is not finite or lies past the coordinate limit, and one triangle too many.
void add_triangle(LevelParts& parts, const WorldTriangle& triangle);

// Cuts a polygon, which may be concave, into n - 2 triangles.
void add_polygon(LevelParts& parts, std::span<const WorldPoint> corners, uint32_t layers);

void add_object(LevelParts& parts, std::string_view list, const Json& object);

// Makes a clip of every triangle from `first` on.
void mark_as_clip(LevelParts& parts, size_t first);

}  // namespace fpssim
