
#include "runtime/sim/ai/footing.hpp"

#include "runtime/sim/ai/edges.hpp"
#include "runtime/sim/space/traveller.hpp"

namespace fpssim {

bool is_bearable_step(const SimView& sim, uint32_t slot, Vec3 offset) {
  return cost_of_step(sim, slot, sim.actor(slot).motion.position + offset) <=
         1 + static_cast<float>(sim.route(slot).setbacks);
}

bool is_safe_step(const SimView& sim, uint32_t slot, Vec3 offset) {
  return has_floor_at(sim, slot, offset) && is_bearable_step(sim, slot, offset);
}

}  // namespace fpssim
