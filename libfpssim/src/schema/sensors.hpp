// What an agent can observe: the parameters of each kind of sensor, and the numbers that it gives.
#pragma once

#include "schema/parameter.hpp"

namespace fpssim {

enum class SensorKind : int32_t { self, rays, image, actors, projectiles, pickups, route, global };
inline constexpr std::array<std::string_view, 8> sensor_kind_names{
    "self", "rays", "image", "actors", "projectiles", "pickups", "route", "global"};

enum class TeamChoice : int32_t { all, enemies, friends };

// Each kind has only some of these.
struct SensorParams {
  int32_t columns;  // an image's width
  int32_t rows;     // and its height
  int32_t count;
  float fov;
  float vertical_fov;
  float pitch;
  float range;
  float max_speed;
  uint32_t mask;
  TeamChoice team;
  bool follow_pitch;
  bool visible_only;
};

const ParamGroup& sensor_table(SensorKind kind);

// What a ray can meet. The numbers are part of observations.
enum class SeenClass : uint8_t {
  nothing,
  level,
  enemy,
  ally,
  prop,
  platform,
  projectile,
  health,
  ammo,
  weapon,
  goal
};
inline constexpr std::array<std::string_view, 11> class_names{
    "nothing",    "level",  "enemy", "friend", "prop", "platform",
    "projectile", "health", "ammo",  "weapon", "goal"};

inline constexpr size_t max_sensor_fields = 24;

// In the order in which the sensor works them out. Rays and images have classes instead.
std::span<const std::string_view> field_names(SensorKind kind);

}  // namespace fpssim
