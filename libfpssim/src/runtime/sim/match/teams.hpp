#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// An actor that is a team of its own has minus its id as its team.
constexpr int32_t team_for(int32_t wanted, uint32_t id) {
  return wanted == own_team ? -static_cast<int32_t>(id) : wanted;
}

bool has_room_for_team(const SimView& sim, int32_t number);
// Notes that the actor's team is in the game, and whether that makes it a contest.
void join_team(const Sim& sim, const ActorIdentity& actor);

void score_kill(const Sim& sim, const Actor& victim);

// The team must be in the game.
void add_score(const Sim& sim, int32_t team, int32_t points);
// To a number, or to own_team.
Refusal set_team(const Sim& sim, uint32_t slot, int32_t team);

}  // namespace fpssim
