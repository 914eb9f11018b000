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
  float max_age;       // s
  float remember;      // s
  uint32_t mask;       // layers
  TeamChoice team;
  bool follow_pitch;
  bool visible_only;
  bool weapon;
  bool relative_colors;
  bool follow_yaw;
  bool seen_only;
  bool overview;
  bool shared;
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
  item,
  armor,
  power_up,
  // Only a camera sees the rest.
  flag,
  hurt,
  launch,
  teleport,
  control,
  ladder,
  water,
  flash,
  mark
};
inline constexpr std::array<std::string_view, 23> class_names{
    "nothing", "level",    "enemy",   "friend", "prop",  "platform", "projectile", "health",
    "ammo",    "weapon",   "goal",    "item",   "armor", "power_up", "flag",       "hurt",
    "launch",  "teleport", "control", "ladder", "water", "flash",    "mark"};
inline constexpr size_t ray_class_count = static_cast<size_t>(SeenClass::power_up) + 1;
// By PickupKind.
inline constexpr std::array pickup_classes{SeenClass::health, SeenClass::ammo,
                                           SeenClass::weapon, SeenClass::item,
                                           SeenClass::armor,  SeenClass::power_up};

inline constexpr std::array<std::string_view, 5> camera_channel_names{"color", "gray", "depth",
                                                                      "class", "instance"};
constexpr uint32_t camera_channel_bytes(uint32_t channel) { return channel == 0 ? 3 : 1; }

}  // namespace fpssim
