#include "sim/tick.hpp"

#include "sim/animation.hpp"
#include "sim/edits.hpp"
#include "sim/lives.hpp"
#include "sim/movement.hpp"
#include "sim/pickups.hpp"
#include "sim/platforms.hpp"
#include "sim/projectiles.hpp"
#include "sim/props.hpp"
#include "sim/referee.hpp"
#include "sim/spawners.hpp"
#include "sim/weapons.hpp"
#include "sim/zones.hpp"

namespace fpssim {
namespace {

void begin_tick(const Sim& sim) {
  ++sim.game().tick;
  sim.scratch.events.clear();
  std::vector<uint32_t>& living = sim.scratch.living;
  living.clear();
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).alive()) living.push_back(slot);
  }
  sim.sort_by_id(living);
  sim.index_actors(living.size());
}

}  // namespace

void tick(const Sim& sim, std::span<const Drive> drives) {
  begin_tick(sim);
  report_edits(sim);
  choose_inputs(sim, drives);
  note_prop_starts(sim);
  move_platforms(sim);
  move_actors(sim);
  move_props(sim);
  advance_projectiles(sim);
  fire_weapons(sim);
  apply_zones(sim);
  collect_pickups(sim);
  // Before the deaths, so that the newly dead keep their slots, and their names, for a tick.
  run_spawners(sim);
  end_and_begin_lives(sim);
  animate(sim);
  judge(sim);
  sim.hand_over_unlisted_event();
}

}  // namespace fpssim
