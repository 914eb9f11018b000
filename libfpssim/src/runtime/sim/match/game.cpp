

#include "runtime/sim/match/game.hpp"

#include <algorithm>

#include "runtime/sim/logic/variables.hpp"
#include "runtime/sim/match/game_mode.hpp"
#include "runtime/sim/match/lives.hpp"
#include "runtime/sim/match/object_edits.hpp"
#include "runtime/sim/match/randomization.hpp"
#include "runtime/sim/match/rounds.hpp"
#include "runtime/sim/match/rows.hpp"
#include "runtime/sim/match/teams.hpp"
#include "runtime/sim/space/nearby.hpp"

namespace fpssim {
namespace {

// A drawn position that has no room is drawn again.
Refusal add_listed_actor(const Sim& sim, uint32_t slot, uint32_t seat,
                         const Randomization& randomization) {
  const ListedActor& listed = sim.model.actors[slot];
  const bool is_drawn =
      std::ranges::any_of(randomization.ranges_of(slot),
                          [](const RandomRange* range) { return range->what < RandomTarget::yaw; });
  Place place;
  for (int attempt = 0; attempt < (is_drawn ? 256 : 1); ++attempt) {
    const Placement placement = draw_placement(sim, slot, randomization, attempt);
    const SpawnRequest request{
        slot, slot + 1, listed.profile, sim.model.profiles[listed.profile].team, seat, placement};
    place = find_place_for(sim, request, PlacementTime::start);
    if (place.refusal != Refusal::none) continue;
    add_actor(sim, request, place);
    break;
  }
  return place.refusal;
}

// Actors with a position of their own get it, and the rest fit round them.
std::optional<StartFailure> add_listed_actors(const Sim& sim, const Randomization& randomization) {
  const Model& model = sim.model;
  const CrowdPlacement crowd(sim);
  for (const bool chosen : {true, false}) {
    uint32_t seats = 0;
    for (uint32_t slot = 0; slot < model.actors.size(); ++slot) {
      const ListedActor& listed = model.actors[slot];
      const uint32_t seat = model.profiles[listed.profile].player ? ++seats : 0;
      if ((listed.placement.kind == PositionKind::given) != chosen) continue;
      const Refusal refusal = add_listed_actor(sim, slot, seat, randomization);
      if (refusal != Refusal::none)
        return StartFailure{StartFailure::Subject::actor, slot, refusal};
    }
  }
  for (uint32_t slot = 0; slot < model.actors.size(); ++slot) join_team(sim, sim.actor(slot));
  return std::nullopt;
}

GameResult take_ordered_end(const Sim& sim) {
  Game& game = match::game(sim);
  const bool has_winner = std::exchange(game.ordered_end, 0) == 2;
  const int32_t winner = std::exchange(game.winner, 0);
  return won_by(sim, FPS_END_EDIT, has_winner ? std::optional(winner) : std::nullopt);
}

}  // namespace

std::optional<StartFailure> start_game(const Sim& sim, uint64_t seed, int32_t level,
                                       const Randomization& randomization) {
  match::clear_state(sim);
  Game& game = match::game(sim);
  game.seed = seed;
  game.level = level >= 0 ? level : draw_level(sim, randomization);
  cache_level(sim);
  game.last_id = static_cast<uint32_t>(sim.model.actors.size());
  draw_parameters(sim, randomization);
  index_actors(sim, sim.model.actors.size());
  start_variables(sim);
  if (const auto failure = start_objects_that_block(sim)) return failure;
  if (const auto failure = add_listed_actors(sim, randomization)) return failure;
  return start_other_objects(sim);
}

void reseed(const Sim& sim, uint64_t seed) { match::game(sim).seed = seed; }

void advance_clock(const Sim& sim) { ++match::game(sim).tick; }

void order_end(const Sim& sim, std::optional<int32_t> winner) {
  Game& game = match::game(sim);
  if (game.ordered_end != 0) return;
  game.ordered_end = winner ? 2 : 1;
  game.winner = winner.value_or(0);
}

void react_to_tick(const Sim& sim) {
  if (const auto react = mode_of(sim.rules()).react) react(sim);
}

bool judge_game(const Sim& sim) {
  Game& game = match::game(sim);
  std::optional<GameResult> result =
      game.ordered_end != 0 ? take_ordered_end(sim) : mode_of(sim.rules()).judge(sim);
  if (!result) return false;
  // The triggers have had their turn, so these do not reach into the next round.
  sim.report_pending_events();
  if (sim.rules().rounds > 0 && !finish_round(sim, *result)) return true;
  game.end_reason = result->reason;
  game.status = result->status;
  game.has_winner = result->winner ? 1 : 0;
  game.winner = result->winner.value_or(0);
  sim.emit(FPS_EVENT_END, 0, 0, sim.local({}));
  return false;
}

}  // namespace fpssim
