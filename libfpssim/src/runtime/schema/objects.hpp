// The parameters of the things in a level.
#pragma once

#include "runtime/schema/parameter.hpp"

namespace fpssim {

inline constexpr uint32_t max_objects = 4096;

enum class ShapeKind : int32_t { box, sphere, cylinder };

// The keys that props and zones share.
struct ShapeParams {
  ShapeKind shape;
  Vec3 size;
  float radius;
  float height;
  float yaw;
};

struct PropParams {
  ShapeParams form;  // first, so that its rows serve both tables
  Vec3 velocity;
  float mass;
  float friction;
  float health;
  uint32_t layers;
  uint32_t collision_mask;
};

enum class PlatformTrigger : int32_t { always, stand, near, zone, use, manual };
enum class PlatformPath : int32_t { ping_pong, loop };

struct PlatformParams {
  float speed;
  Ticks wait;
  PlatformPath path;
  PlatformTrigger trigger;
  float trigger_range;
  float swing;
  uint32_t layers;
};

enum class ZoneKind : int32_t { sensor, goal, hurt, launch, teleport, control, ladder, water };

struct ZoneParams {
  ShapeParams form;
  ZoneKind kind;
  float damage;
  Ticks interval;
  Vec3 velocity;
  float target_yaw;
  float exit_speed;
  int32_t team;
  uint32_t mask;
};

struct ExitParams {
  WorldPoint target;
  float target_yaw;
};

constexpr bool notices(const ZoneParams& zone, int32_t team, uint32_t layers) {
  return (zone.mask & layers) != 0 && (zone.team < 0 || zone.team == team);
}

enum class PickupKind : int32_t { health, ammo, weapon, item, armor, power_up };

struct PickupParams {
  PickupKind kind;
  float amount;
  float radius;
  Ticks respawn_delay;
  Ticks duration;
  bool players_only;
  bool overheal;
};

enum class SpawnerMode : int32_t { waves, keep, timer };

struct SpawnerParams {
  SpawnerMode mode;
  int32_t count;
  int32_t growth;
  int32_t waves;
  int32_t total;
  Ticks start;
  Ticks interval;
};

struct FlagParams {
  int32_t team;
  float radius;
};

extern const ParamGroup flag_table;
extern const ParamGroup prop_table;
extern const ParamGroup platform_table;
extern const ParamGroup zone_table;
extern const ParamGroup exit_table;
extern const ParamGroup pickup_table;
extern const ParamGroup spawner_table;

}  // namespace fpssim
