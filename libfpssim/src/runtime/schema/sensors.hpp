// The parameters of sensors. Each kind's table is in its own file, in sense/sensors.
#pragma once

#include <array>
#include <string_view>

#include "runtime/schema/limits.hpp"

namespace fpssim {

enum class TeamChoice : int32_t { all, enemies, friends };

// Each kind has only some of these.
struct SensorParams {
  int32_t columns;     // an image's width
  int32_t rows;        // and its height
  int32_t count;       // of the nearest things
  float fov;           // degrees
  float vertical_fov;  // degrees
  float pitch;         // degrees
  float range;         // m
  float max_speed;     // m/s
  uint32_t mask;       // layers
  TeamChoice team;
  bool follow_pitch;
  bool visible_only;
};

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
  goal,
  item
};
inline constexpr std::array<std::string_view, 12> class_names{
    "nothing",    "level",  "enemy", "friend", "prop", "platform",
    "projectile", "health", "ammo",  "weapon", "goal", "item"};

}  // namespace fpssim
