#include "sim/reset.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "io/text.hpp"
#include "sim/lives.hpp"
#include "sim/pickups.hpp"
#include "sim/props.hpp"
#include "sim/spawners.hpp"
#include "sim/teams.hpp"
#include "sim/variety.hpp"

namespace fpssim {
namespace {

[[noreturn]] void refuse(const Sim& sim, const ListedActor& listed, Refusal refusal) {
  const std::string where =
      sim.model.levels.size() > 1 ? " in level " + std::to_string(sim.game().level) : "";
  std::string message = "actors[" + std::to_string(listed.entry) + "]: " + in_quotes(listed.name) +
                        " cannot be placed" + where + ": " + describe(refusal);
  for (const std::string& note : sim.level().notes) message.append("; ").append(note);
  throw Error(message, Fault::scenario);
}

// A drawn position that has no room is drawn again.
void add_listed_actor(const Sim& sim, uint32_t slot, uint32_t seat, const Variety& variety) {
  const ListedActor& listed = sim.model.actors[slot];
  const bool is_drawn = std::ranges::any_of(variety.variations, [&](const Variation& variation) {
    return variation.slot == slot && variation.what < Varied::yaw;
  });
  Place place;
  for (int attempt = 0; attempt < (is_drawn ? 256 : 1); ++attempt) {
    const Placement placement = draw_placement(sim, slot, variety, attempt);
    const Newcomer newcomer{slot, slot + 1, listed.profile, sim.model.profiles[listed.profile].team,
                            seat, placement};
    place = find_place_for(sim, newcomer, Occasion::start);
    if (place.refusal == Refusal::none) return add_actor(sim, newcomer, place);
  }
  refuse(sim, listed, place.refusal);
}

}  // namespace

void check_level(const Model& model, int64_t level) {
  if (level >= FPS_ANY_LEVEL && level < static_cast<int64_t>(model.levels.size())) return;
  throw Error("there is no level " + std::to_string(level) + "; the scenario has " +
              std::to_string(model.levels.size()) + ", counted from 0");
}

void reset(const Sim& sim, uint64_t seed, int32_t level, const Variety& variety) {
  const Model& model = sim.model;
  sim.state.clear();
  Game& game = sim.game();
  game.seed = seed;
  game.level = level >= 0 ? level : draw_level(sim, variety);
  game.last_id = static_cast<uint32_t>(model.actors.size());
  draw_parameters(sim, variety);
  sim.index_actors(model.actors.size());
  start_props(sim);

  // Actors with a position of their own get it, and the rest fit round them.
  for (const bool chosen : {true, false}) {
    uint32_t seats = 0;
    for (uint32_t slot = 0; slot < model.actors.size(); ++slot) {
      const ListedActor& listed = model.actors[slot];
      const uint32_t seat = model.profiles[listed.profile].player ? ++seats : 0;
      if ((listed.placement.kind == PositionKind::given) == chosen)
        add_listed_actor(sim, slot, seat, variety);
    }
  }
  for (uint32_t slot = 0; slot < model.actors.size(); ++slot) join_team(sim, sim.actor(slot));
  start_pickups(sim);
  start_spawners(sim);
}

}  // namespace fpssim
