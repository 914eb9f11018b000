#include "runtime/sim/ai/locomotion.hpp"

#include "runtime/motion/quake_drive.hpp"
#include "runtime/sim/ai/diving.hpp"
#include "runtime/sim/ai/link_following.hpp"
#include "runtime/sim/space/media_queries.hpp"

namespace fpssim {

void fit_to_body(const SimView& sim, uint32_t slot, Intent& intent) {
  const MovementParams& movement = sim.params(slot).movement;
  const Immersion immersion = immersion_of(sim, slot);
  // A ladder or a swim is the only kind of link that says how to rise. Otherwise it keeps down,
  // where its route is, and so its aim does not steer it.
  if (!is_on_link(sim.route(slot)) || intent.move.z == 0) {
    if (immersion.swims()) {
      intent.move = dive_or_surface(sim, slot, immersion, intent.move);
    } else if (immersion.ladder_top) {
      intent.move.z = -1;
    }
  }
  if (immersion.swims() || is_climbing(sim, slot, immersion)) return;
  const float pace = max(intent.run ? movement.run_speed : movement.walk_speed, 0.01F);
  if (movement.mode == MovementMode::quake) {
    intent.move = quake_wish_for(movement, sim.actor(slot).motion, horizontal(intent.move) * pace,
                                 intent.jump, pace, sim.model.dt) /
                      pace +
                  vertical(intent.move.z);
  }
}

}  // namespace fpssim
