// A level with the memory that the runtime refers to, and what only files and reports need.
#pragma once

#include "compiler/geometry/parts.hpp"
#include "compiler/navbake/baked_navmesh.hpp"
#include "runtime/model/objects.hpp"

namespace fpssim {

class LevelLooks;

struct BakedGeometry : Geometry {
  WorldPoint low;  // m: the corners of its bounds
  WorldPoint high;
  uint32_t given_triangles = 0;  // those of no area included
  uint64_t mesh_hash = 0;
  std::string objects;                // JSON lists of those that its parts brought
  std::vector<std::string> left_out;  // sentences about what an importer skipped
  std::shared_ptr<LevelLooks> looks;  // null if it has no file, or was stored without them
  Storage storage;
};

// Its parts are shared with any scenario that `replace` makes from this one.
struct BakedLevel {
  std::shared_ptr<const BakedGeometry> geometry;
  const Objects* objects = nullptr;  // in the scenario's storage
  std::vector<std::shared_ptr<const BakedNavmesh>> navmeshes;
  std::vector<std::string> notes;  // sentences about compromises in its bake
  uint32_t theme = 0;
  uint64_t description_key = 0;           // of what the scenario says about its surfaces
  std::vector<uint32_t> play_components;  // worked out at load, and not stored
};

// As the runtime sees it, for as long as both last.
Level view_of(const BakedLevel& baked, Storage& storage);

// The lowest and the highest corner of the parts' bounds.
std::pair<WorldPoint, WorldPoint> corners_of(const LevelParts& parts);
// Those that have an area, with the clips last.
std::vector<Triangle> local_triangles(const LevelParts& parts, WorldPoint origin);
// Of those of them that are not clips; empty if none has one.
std::vector<Color> local_colors(const LevelParts& parts, WorldPoint origin);
std::span<const Hull> local_hulls(const LevelParts& parts, WorldPoint origin, Storage& storage);
Hull make_hull(std::vector<Vec3> corners, uint32_t layers, Storage& storage);

// The last `clip_count` of the triangles are clips.
void set_triangles(BakedGeometry& geometry, std::vector<Triangle> triangles, size_t clip_count);
std::shared_ptr<BakedGeometry> bake_geometry(const LevelParts& parts);

}  // namespace fpssim
