

#include "runtime/sim/tick.hpp"

#include "runtime/sim/ai/brains.hpp"
#include "runtime/sim/ai/clues.hpp"
#include "runtime/sim/bodies/animation.hpp"
#include "runtime/sim/bodies/movement.hpp"
#include "runtime/sim/bodies/past_poses.hpp"
#include "runtime/sim/bodies/platforms.hpp"
#include "runtime/sim/bodies/props.hpp"
#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/combat/power_ups.hpp"
#include "runtime/sim/combat/projectiles.hpp"
#include "runtime/sim/combat/weapons.hpp"
#include "runtime/sim/inputs.hpp"
#include "runtime/sim/items/breath.hpp"
#include "runtime/sim/items/flags.hpp"
#include "runtime/sim/items/pickups.hpp"
#include "runtime/sim/items/using.hpp"
#include "runtime/sim/items/zones.hpp"
#include "runtime/sim/match/actor_edits.hpp"
#include "runtime/sim/match/game.hpp"
#include "runtime/sim/match/lives.hpp"
#include "runtime/sim/match/spawners.hpp"
#include "runtime/sim/pilots/pilots.hpp"
#include "runtime/sim/recall/memories.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/triggers/triggers.hpp"

namespace fpssim {
namespace {

void begin_tick(const Sim& sim) {
  advance_clock(sim);
  sim.output.events.clear();
  sim.scratch.noises.clear();
  BoundedList<uint32_t>& living = sim.output.living;
  living.clear();
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).alive()) living.push_back(slot);
  }
  sort_by_id(sim, living);
  sim.scratch.living = living;
  index_actors(sim, living.size());
  remember_poses(sim);
}

// The events of the edits that were made since the last tick.
void report_edits(const Sim& sim) {
  for (const uint32_t slot : sim.scratch.living) {
    report_spawn_by_edit(sim, slot);
    report_damage_by_edits(sim, slot);
    report_state_set_by_edit(sim, slot);
  }
  sim.report_pending_events();
}

}  // namespace

void tick(const Sim& sim, std::span<const ActorInput> given) {
  run_policies(sim, given);
  begin_tick(sim);
  report_edits(sim);
  choose_inputs(sim, given);
  note_prop_starts(sim);
  move_platforms(sim);
  move_actors(sim);
  move_props(sim);
  update_health(sim);
  advance_projectiles(sim);
  fire_weapons(sim);
  hear_noises(sim);
  remember_sounds(sim);
  use_things(sim);
  apply_zones(sim);
  breathe(sim);
  expire_power_ups(sim);
  collect_pickups(sim);
  // Before the deaths, so that the newly dead keep their slots, and their names, for a tick.
  run_spawners(sim);
  end_and_begin_lives(sim);
  move_flags(sim);
  animate(sim);
  explore(sim);
  react_to_tick(sim);
  run_triggers(sim);
  if (judge_game(sim)) announce_round(sim);
  gather_sightings(sim);
  sim.finish_events();
}

void tick_alone(const Sim& sim, const ActorInput& given) {
  begin_tick(sim);
  report_edits(sim);
  // They would be reported again on every such tick.
  sim.output.events.clear();
  take_input_alone(sim, given);
  move_platforms(sim);
  move_actors(sim);
  update_health(sim);
  fire_weapons(sim);
  use_things(sim);
  apply_zones(sim);
  breathe(sim);
  expire_power_ups(sim);
  end_and_begin_lives(sim);
  animate(sim);
  sim.finish_events();
  sim.scratch.living = sim.output.living;
}

std::optional<StartFailure> reset(const Sim& sim, uint64_t seed, int32_t level,
                                  const Randomization& randomization) {
  const std::optional<StartFailure> failure = start_game(sim, seed, level, randomization);
  if (failure) return failure;
  run_start_triggers(sim);
  explore(sim);
  gather_sightings(sim);
  return std::nullopt;
}

}  // namespace fpssim
