#pragma once

#include <string_view>

#include "sim/sim.hpp"

namespace fpssim {

// Followed by a zero byte.
std::string_view actor_name(const Sim& sim, uint32_t slot);
// Names a spawned actor; with an empty name, archetype#id.
void give_name(const Sim& sim, uint32_t slot, std::string_view name);
// The newest actor of that name, or no_slot.
uint32_t find_actor(const Sim& sim, std::string_view name);

// These refuse an unknown actor, offering the nearest name.
uint32_t require_actor(const Sim& sim, std::string_view name);
uint32_t require_actor(const Sim& sim, uint32_t id);

}  // namespace fpssim
