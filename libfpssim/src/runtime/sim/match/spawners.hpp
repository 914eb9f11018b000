#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

std::optional<StartFailure> start_spawners(const Sim& sim);
// Its `start` counts from now.
void restart_spawner(const Sim& sim, uint32_t index);
void run_spawners(const Sim& sim);

// How many actors it has still to make; for one with no end, at least one.
uint32_t still_to_spawn(const SimView& sim, uint32_t spawner);

// Visits (team, count) for each spawner that has actors to come. They count as in play.
template <class Visit>
void for_each_coming(const SimView& sim, Visit&& visit) {
  const std::span<const SpawnerSpec> spawners = sim.model.objects.spawners;
  for (uint32_t index = 0; index < spawners.size(); ++index) {
    const int32_t team = sim.model.profiles[spawners[index].profile].team;
    // Teams of one that have no id yet are nobody's team-mates.
    if (const uint32_t count = still_to_spawn(sim, index))
      visit(team == own_team ? FPS_NO_TEAM + 1 : team, count);
  }
}

}  // namespace fpssim
