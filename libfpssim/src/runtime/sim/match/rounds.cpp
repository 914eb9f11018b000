
#include "runtime/sim/match/rounds.hpp"

#include "runtime/sim/combat/projectiles.hpp"
#include "runtime/sim/match/actor_edits.hpp"
#include "runtime/sim/match/object_edits.hpp"
#include "runtime/sim/match/rows.hpp"

namespace fpssim {
namespace {

// Players that were spawned stay, like those who are listed.
bool plays_next_round(const SimView& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  return actor.id != 0 && actor.life != Life::removed &&
         (slot < sim.model.actors.size() || actor.seat != 0);
}

void begin_round(const Sim& sim) {
  match::round(sim).began_at = sim.now();
  for_each_score(sim, [&](const Team& team) {
    if (const auto index = team_index(sim, team.number))
      match::round_scores(sim)[*index].score_before = team.score;
  });
  // Everybody leaves first, so that nobody stands on another's starting place.
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).id == 0) continue;
    const bool stays = plays_next_round(sim, slot);
    remove_actor(sim, slot);
    if (!stays) continue;
    match::actor(sim, slot).life = Life::dead;
    match::actor(sim, slot).respawn_at = sim.now() + 1;
  }
  clear_projectiles(sim);
  // The game began with these same objects, so they have room.
  start_objects_that_block(sim);
  for (const bool chosen : {true, false}) {
    const CrowdPlacement crowd(sim);
    for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
      const Actor& actor = sim.actor(slot);
      if (actor.respawn_at != 0 && (actor.home_kind == PositionKind::given) == chosen)
        respawn_actor(sim, slot);
    }
  }
  start_other_objects(sim);
}

// The only team that has won the most rounds, if there is one.
std::optional<int32_t> leader_in_rounds(const SimView& sim) {
  return leaders(sim,
                 [&](const Team& team) {
                   return static_cast<int32_t>(round_score(sim, team.number).won);
                 })
      .teams.only();
}

}  // namespace

bool finish_round(const Sim& sim, GameResult& result) {
  const auto needed = static_cast<uint32_t>(sim.rules().rounds);
  Round& round = match::round(sim);
  const std::optional<uint32_t> winner =
      result.winner ? team_index(sim, *result.winner) : std::nullopt;
  if (winner && ++match::round_scores(sim)[*winner].won >= needed) return true;
  round.draws = winner ? 0 : round.draws + 1;
  // Rounds that nobody wins must not go on for ever.
  if (round.draws >= needed) {
    if (const std::optional<int32_t> leader = leader_in_rounds(sim);
        leader && round_score(sim, *leader).won > 0)
      result = won_by(sim, result.reason, leader);
    return true;
  }
  ++round.finished;
  begin_round(sim);
  return false;
}

}  // namespace fpssim
