// Coming into the world, dying, and coming back.
#pragma once

#include "runtime/sim/core/sim.hpp"
#include "runtime/sim/space/placement.hpp"

namespace fpssim {

struct SpawnRequest {
  uint32_t slot;
  uint32_t id;
  uint32_t profile;
  int32_t team;   // a number, or own_team
  uint32_t seat;  // 0 if it is no player
  const Placement& placement;
};

// Changes nothing.
Place find_place_for(const SimView& sim, const SpawnRequest& request, PlacementTime time);
// Starts its first life. It has yet to join its team.
void add_actor(const Sim& sim, const SpawnRequest& request, const Place& place);
// The same for one in a spare slot, which takes the next id and joins its team.
void add_spawned_actor(const Sim& sim, const SpawnRequest& request, const Place& place,
                       std::string_view name = {});

// A new life, whether or not the last is over. It reports nothing.
Refusal respawn(const Sim& sim, uint32_t slot);

// A spare slot that is free, or no_slot.
uint32_t free_slot(const SimView& sim);

// Actors at zero health die, and those whose time has come respawn.
void end_and_begin_lives(const Sim& sim);

}  // namespace fpssim
