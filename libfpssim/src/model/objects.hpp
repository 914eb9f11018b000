// The things in a level. They share one series of ids from 1: props first, then platforms, zones,
// pickups and spawners.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "geometry/hull.hpp"
#include "model/level.hpp"
#include "model/placement.hpp"
#include "schema/objects.hpp"
#include "schema/weapon.hpp"

namespace fpssim {

// Shapes are relative to `position`, so that they suit any level's origin.
struct ObjectSpec {
  uint32_t id = 0;
  WorldPoint position;
};

struct PropSpec : ObjectSpec {
  PropParams params;
  Solid solid;
};

struct PlatformSpec : ObjectSpec {
  PlatformParams params;
  std::shared_ptr<const TriangleMesh> mesh;
  std::vector<Hull> hulls;
  std::vector<Vec3> waypoints;  // beginning with its start, at zero
  uint32_t zone = 0;            // an index
};

struct ZoneSpec : ObjectSpec {
  ZoneParams params;
  std::vector<Vec3> corners;
  Solid solid;
  Bounds bounds;
  WorldPoint target;
};

struct PickupSpec : ObjectSpec {
  PickupParams params;
  bool is_random = false;
  WeaponParams weapon{};
};

struct SpawnerSpec : ObjectSpec {
  SpawnerParams params;
  uint32_t profile = 0;
  Placement placement;
};

struct Objects {
  std::vector<std::string> names;  // by id - 1
  std::vector<PropSpec> props;
  std::vector<PlatformSpec> platforms;
  std::vector<ZoneSpec> zones;
  std::vector<PickupSpec> pickups;
  std::vector<SpawnerSpec> spawners;

  bool is_prop(uint32_t id) const { return id - 1 < props.size(); }
};

}  // namespace fpssim
