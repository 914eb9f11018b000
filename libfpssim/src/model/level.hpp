// A baked level. Positions are relative to its origin.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "geometry/hull.hpp"
#include "geometry/triangle_mesh.hpp"
#include "io/record.hpp"
#include "level/parts.hpp"
#include "navigation/navmesh.hpp"

namespace fpssim {

struct Hull {
  std::vector<Vec3> corners;
  Bounds bounds;
  uint32_t layers = 0;
};

// Whether any of the shape is.
bool is_in_a_hull(std::span<const Hull> hulls, const Convex& shape, uint32_t mask);

struct Spawn {
  Vec3 position;
  float yaw = 0;
  int32_t team = -1;  // negative: any
};

// How far rounding can move a surface in a level of this size.
float slop_in(const TriangleMesh& mesh);
uint64_t hash_of(const TriangleMesh& mesh);

struct Geometry {
  WorldPoint origin;  // a multiple of 512 m near the centre
  WorldPoint low;
  WorldPoint high;
  uint32_t given_triangles = 0;  // those of no area included
  TriangleMesh mesh;             // what blocks bodies; the clips come last
  std::vector<Hull> hulls;
  std::vector<Spawn> spawns;
  std::optional<TriangleMesh> without_clips;  // if there are any
  std::string objects;                        // JSON lists of those that its parts brought
  std::vector<std::string> left_out;
  float slop = slop_in(mesh);
  uint64_t mesh_hash = hash_of(mesh);

  // What blocks shots and sight. Its triangles have the same ids as in `mesh`.
  const TriangleMesh& opaque_mesh() const { return without_clips ? *without_clips : mesh; }
};

struct Objects;

struct Level {
  std::shared_ptr<const Geometry> geometry;
  std::shared_ptr<const Objects> objects;                 // the scenario's, and then its own
  std::vector<std::shared_ptr<const Navmesh>> navmeshes;  // one for each size of body
  std::vector<std::string> notes;
  uint64_t description_key = 0;  // of what the scenario says about its surfaces
  std::vector<uint32_t> play_circuits;  // by navmesh; worked out at load, and not stored

  // The one baked for this body, or else the best fit; null if there is none.
  const Navmesh* navmesh_for(const NavBody& body) const;
};

// The lowest and the highest corner of the parts' bounds.
std::pair<WorldPoint, WorldPoint> corners_of(const LevelParts& parts);
// Those that have an area, with the clips last.
std::vector<Triangle> local_triangles(const LevelParts& parts, WorldPoint origin);
std::vector<Hull> local_hulls(const LevelParts& parts, WorldPoint origin);
std::shared_ptr<const Geometry> bake_geometry(const LevelParts& parts);

// The part that is hashed: without the notes, and without the objects, which are hashed as read.
Record shape_record(const Level& level);
Record to_record(const Level& level);
Level read_level(const Record& record);

}  // namespace fpssim
