#include "runtime/sim/items/breath.hpp"

#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/items/rows.hpp"
#include "runtime/sim/space/media_queries.hpp"

namespace fpssim {

void breathe(const Sim& sim) {
  if (sim.state.rows<Breath>().empty()) return;
  for (const uint32_t slot : sim.scratch.living) {
    Breath& breath = items::breath(sim, slot)[0];
    if (immersion_of(sim, slot).water != WaterLevel::eyes) {
      breath = {};
      continue;
    }
    if (breath.ticks_under++ == 0) breath.dived_from = sim.actor(slot).motion.position;
    const HealthParams& health = sim.params(slot).health;
    const int64_t overdue = int64_t{breath.ticks_under} - health.breath - 1;
    if (overdue >= 0 && overdue % sim.model.tick_rate == 0)
      hurt(sim, slot, {.damage = health.drowning_damage}, {}, sim.actor(slot).motion.position,
           {.ignores_armor = true});
  }
}

}  // namespace fpssim
