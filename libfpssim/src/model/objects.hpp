// The things in a level. They share one series of ids from 1: props first, then platforms, zones,
// pickups and spawners, and then those of each level.
#pragma once

#include <algorithm>
#include <memory>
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
  std::optional<WorldPoint> target;
};

// From the middle of the zone, which must have a target.
inline Vec3 rise_to_target(const ZoneSpec& zone) {
  return to_local(zone.target.value_or(zone.position), zone.position) - centre(zone.bounds);
}

// What a launch zone gives a body that falls with this gravity.
inline Vec3 launch_velocity(const ZoneSpec& zone, float gravity) {
  if (!zone.target) return zone.params.velocity;
  const Vec3 rise = rise_to_target(zone);
  const float upward = std::sqrt(2 * max(gravity, 0.01F) * rise.z);
  return horizontal(rise) * (upward / (2 * rise.z)) + vertical(upward);
}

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
  std::vector<PropSpec> props;
  std::vector<PlatformSpec> platforms;
  std::vector<ZoneSpec> zones;
  std::vector<PickupSpec> pickups;
  std::vector<SpawnerSpec> spawners;

  bool is_prop(uint32_t id) const { return id - 1 < props.size(); }
  // The number of platforms if the id is of something else.
  size_t platform_index(uint32_t id) const {
    const auto found = std::partition_point(platforms.begin(), platforms.end(),
                                            [&](const PlatformSpec& spec) { return spec.id < id; });
    return found != platforms.end() && found->id == id ? found - platforms.begin()
                                                       : platforms.size();
  }
};

inline bool has_goal(const Objects& objects) {
  return std::any_of(objects.zones.begin(), objects.zones.end(),
                     [](const ZoneSpec& zone) { return zone.params.kind == ZoneKind::goal; });
}

inline size_t count_of(const Objects& objects) {
  return objects.props.size() + objects.platforms.size() + objects.zones.size() +
         objects.pickups.size() + objects.spawners.size();
}

}  // namespace fpssim
