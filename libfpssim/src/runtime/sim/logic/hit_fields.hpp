// What an expression sees of a weapon's event. Such an event has no brain states, so their fields
// hold the labels of its weapon and its hit zone, and a trigger's delay needs no further room.
#pragma once

#include "runtime/schema/name_key.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// By fps_hit_zone, from FPS_HIT_HEAD.
inline constexpr std::array<std::string_view, 3> hit_zone_names{"head", "torso", "legs"};

inline EventFields with_hit(EventFields fields, const Event& event) {
  if (event.weapon != 0) fields.state = event.weapon;
  if (event.part != 0) fields.previous = label_of(hit_zone_names[event.part - FPS_HIT_HEAD]);
  return fields;
}

constexpr uint32_t weapon_in(const EventFields& fields) { return fields.state; }
constexpr uint32_t part_in(const EventFields& fields) { return fields.previous; }

}  // namespace fpssim
