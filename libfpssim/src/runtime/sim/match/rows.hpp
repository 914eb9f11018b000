// The rows that this folder writes. No other includes this file.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim::match {

inline Game& game(const Sim& sim) { return sim.writable().game(); }
inline ActorIdentity& actor(const Sim& sim, uint32_t slot) { return sim.writable(sim.actor(slot)); }
inline Start& start(const Sim& sim, uint32_t slot) { return sim.writable().rows<Start>()[slot]; }
// Only a spawned actor has one.
inline Name& name(const Sim& sim, uint32_t slot) {
  return sim.writable().rows<Name>()[slot - sim.model.actors.size()];
}
inline RowList<Team> teams(const Sim& sim) {
  return {sim.writable().rows<Team>(), game(sim).team_count};
}
inline RowList<Override> overrides(const Sim& sim) {
  return {sim.writable().rows<Override>(), game(sim).override_count};
}
inline ObjectStatus& status(const Sim& sim, const ObjectSpec& object) {
  return sim.writable().rows<ObjectSwitch>()[object.row].status;
}
// Only a game with rounds has these two.
inline Round& round(const Sim& sim) { return sim.writable().rows<Round>()[0]; }
inline std::span<RoundScore> round_scores(const Sim& sim) {
  return sim.writable().rows<RoundScore>();
}
inline Spawner& spawner(const Sim& sim, uint32_t index) {
  return sim.writable().rows<Spawner>()[index];
}
// A new game begins with every row of every owner at zero.
inline void clear_state(const Sim& sim) { sim.writable().clear(); }

}  // namespace fpssim::match
