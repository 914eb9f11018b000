// Coming into the world, dying, and coming back.
#pragma once

#include "sim/placement.hpp"

namespace fpssim {

struct Newcomer {
  uint32_t slot;
  uint32_t id;
  uint32_t profile;
  int32_t team;   // a number, or own_team
  uint32_t seat;  // 0 if it is no player
  const Placement& placement;
};

// Changes nothing.
Place find_place_for(const Sim& sim, const Newcomer& newcomer, Occasion occasion);
// Starts its first life. It has yet to join its team.
void add_actor(const Sim& sim, const Newcomer& newcomer, const Place& place);
// A spare slot that is free, or no_slot.
uint32_t free_slot(const Sim& sim);

// Actors at zero health die, and those whose time has come respawn.
void end_and_begin_lives(const Sim& sim);

}  // namespace fpssim
