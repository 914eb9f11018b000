#include "runtime/sim/ai/locomotion.hpp"

#include "runtime/motion/quake_drive.hpp"
#include "runtime/sim/ai/link_following.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/media_queries.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

// It does once half of its breath is gone, if there is open water above it.
bool goes_up_for_air(const SimView& sim, uint32_t slot, const Immersion& immersion) {
  if (immersion.water != WaterLevel::eyes || breath_share(sim, slot) > 0.5F) return false;
  const Vec3 eye = eye_of(sim, slot);
  return !is_obstructed(sim, {eye, unit_z, immersion.surface - eye.z + 0.2F},
                        sim.params(slot).body.collision_mask);
}

// Routes lead along the bottom of water and past the foot of ladders, so off a link it keeps down.
void choose_depth(const SimView& sim, uint32_t slot, const Immersion& immersion, Intent& intent) {
  if (is_on_link(sim.route(slot))) return;
  intent.move.z = goes_up_for_air(sim, slot, immersion) ? 1 : -1;
}

}  // namespace

void fit_to_body(const SimView& sim, uint32_t slot, Intent& intent) {
  const MovementParams& movement = sim.params(slot).movement;
  const Immersion immersion = immersion_of(sim, slot);
  const Motion& motion = sim.actor(slot).motion;
  if (movement.mode == MovementMode::quake && !immersion.swims() &&
      !is_climbing(sim, slot, immersion)) {
    const float pace = max(intent.run ? movement.run_speed : movement.walk_speed, 0.01F);
    const bool grounded = motion.grounded != 0 && !intent.jump;
    const Vec3 velocity = grounded ? off_ground(motion.velocity) : horizontal(motion.velocity);
    const Vec3 wish = quake_wish_for(movement, velocity, horizontal(intent.move) * pace, grounded,
                                     pace, sim.model.dt);
    intent.move = wish / pace + vertical(intent.move.z);
  }
  if (immersion.swims() || immersion.ladder_top) choose_depth(sim, slot, immersion, intent);
}

}  // namespace fpssim
