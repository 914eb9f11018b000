// Everything that an archetype sets, as the tick's systems read it.
#pragma once

#include "runtime/schema/animation.hpp"
#include "runtime/schema/body.hpp"
#include "runtime/schema/brain.hpp"
#include "runtime/schema/health.hpp"
#include "runtime/schema/movement.hpp"
#include "runtime/schema/weapon.hpp"

namespace fpssim {

// Angles as the least upward part of a unit normal, so that the tick compares without trigonometry.
struct SlopeLimits {
  float stand;
  float slide;
  float step;
};

struct ActorParams {
  BodyParams body;
  MovementParams movement;
  HealthParams health;
  BrainParams brain;
  AnimationParams animation;
  SlopeLimits slopes;  // follows from `movement`
};

struct ActorGroup {
  const ParamGroup* table;
  size_t offset;  // in ActorParams
};

std::span<const ActorGroup> actor_groups();
SlopeLimits slope_limits(const MovementParams& movement);

// A parameter that can be changed at run time.
struct Setting {
  const Param* param = nullptr;
  const ParamGroup* table = nullptr;
  size_t group_offset = 0;  // in ActorParams; 0 for a weapon's
  uint32_t key = 0;         // stands for its name in the state, in every version
  int32_t leads = -1;       // the index of the Dependency that it leads, if any
  bool follows = false;     // another key's value can change it
};

std::span<const Setting> settings();
const Setting* find_setting(uint32_t key);
// One that is known to exist.
const Setting& setting_named(std::string_view group, std::string_view name);
// The value of a setting that is a real number and no weapon's.
float real_of(const ActorParams& params, const Setting& setting);

// Two keys of a group, where `high` must be at least `factor` times `low`.
struct KeyOrder {
  std::string_view group;
  std::string_view low;
  std::string_view high;
  float factor = 1;
};

inline constexpr std::array key_orders{
    KeyOrder{"body", "radius", "height", 2},
    KeyOrder{"body", "min_pitch", "max_pitch"},
    KeyOrder{"movement", "min_step_height", "max_step_height"},
    KeyOrder{"movement", "max_static_angle", "max_slope_angle"},
    KeyOrder{"brain", "attack_inner_radius", "attack_outer_radius"},
    KeyOrder{"brain", "follow_range", "idle_range"}};

// The values of two keys that are out of order.
struct KeyClash {
  const KeyOrder* order = nullptr;
  float low = 0;
  float high = 0;
};

std::optional<KeyClash> find_clash(const ActorParams& params);

// Where `leader` is given and `key` is not, `key` gives way.
struct Dependency {
  std::string_view group;
  std::string_view key;
  std::string_view leader;
  float (*follow)(float own, float leader);
};

inline constexpr std::array dependencies{
    Dependency{"body", "eye_height", "height",
               [](float eye, float height) { return eye > height ? height * 0.94F : eye; }},
    Dependency{"movement", "min_step_height", "max_step_height",
               [](float own, float most) { return min(own, most); }},
    Dependency{"movement", "max_static_angle", "max_slope_angle",
               [](float own, float most) { return min(own, most); }},
    Dependency{"brain", "idle_range", "follow_range",
               [](float own, float least) { return max(own, least); }}};

// For each dependency, its key's value before it gave way; none where the key was given.
using InheritedValues = std::array<std::optional<float>, dependencies.size()>;

// Makes the key of that dependency give way to its leader, unless it was given.
void follow_leader(size_t dependency, const InheritedValues& inherited, ActorParams& params);
// After a change of `kind`, since a touch with a gun's range would reach across the level.
void follow_kind(WeaponKind before, WeaponParams& weapon);

}  // namespace fpssim
