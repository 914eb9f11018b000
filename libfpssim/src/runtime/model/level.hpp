// A baked level. Positions are relative to its origin.
#pragma once

#include "runtime/geometry/hull.hpp"
#include "runtime/geometry/triangle_mesh.hpp"
#include "runtime/model/looks.hpp"
#include "runtime/navigation/navmesh.hpp"

namespace fpssim {

struct Hull {
  std::span<const Vec3> corners;
  Bounds bounds;
  uint32_t layers = 0;
};

// Whether any of the shape is.
bool is_in_a_hull(std::span<const Hull> hulls, const Convex& shape, uint32_t mask);

struct Spawn {
  Vec3 position;      // m
  float yaw = 0;      // degrees
  int32_t team = -1;  // negative: any
};

struct Geometry {
  WorldPoint origin;    // a multiple of 512 m near the centre
  TriangleMesh mesh;    // what blocks bodies; the clips come last
  TriangleMesh opaque;  // what blocks shots and sight: the same without the clips
  std::span<const Hull> hulls;
  std::span<const Spawn> spawns;
  std::span<const int32_t> spawn_teams;  // that have any, in order; -1 for the points of any team
  float slop = 0;                 // m: how far rounding can move a surface in a level of this size
  std::span<const Color> colors;  // by triangle; empty if none has one
};

struct Objects;

struct Level {
  const Geometry* geometry = nullptr;
  const Objects* objects = nullptr;           // the scenario's, and then its own
  std::span<const Navmesh* const> navmeshes;  // one for each size and gait of body
  std::span<const uint32_t> play_components;  // by navmesh: where random starts go
  uint32_t theme = 0;                         // an index of `theme_names`

  // The one baked for this body, or else the best fit; null if there is none.
  const Navmesh* navmesh_for(const NavBody& body) const;
};

// Makes the levels of an endless model. Each lasts until it is asked for another.
class LevelSource {
 public:
  virtual const Level& level(uint32_t number) = 0;

 protected:
  ~LevelSource() = default;
};

}  // namespace fpssim
