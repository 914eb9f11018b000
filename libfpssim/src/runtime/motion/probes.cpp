#include "runtime/motion/probes.hpp"

#include "runtime/motion/air_pass.hpp"
#include "runtime/motion/ease_out.hpp"
#include "runtime/motion/ground.hpp"

namespace fpssim {
namespace {

Mover mover_among(const ActorParams& params, const Motion& motion, float margin,
                  const Obstacles& obstacles, MotionScratch& scratch) {
  const Mover mover{
      params, {{}, params.body.radius, body_height(params.body, motion.crouched != 0)}, scratch};
  mover.around().gather(obstacles, motion.position, grown(bounds_of(mover.shape), margin),
                        params.body.collision_mask);
  return mover;
}

}  // namespace

void carry_body(const ActorParams& params, Motion& motion, Vec3 move, const Obstacles& obstacles,
                MotionScratch& scratch) {
  const Mover mover = mover_among(params, motion, length(move), obstacles, scratch);
  mover.find_contacts({}, scratch.at_start);
  const Vec3 moved = fly_pass(mover, {}, move, {}).feet;
  motion.position += moved;
  motion.peak += moved.z;
}

bool shove_body(const ActorParams& params, Motion& motion, float limit, const Obstacles& obstacles,
                MotionScratch& scratch) {
  const std::optional<Vec3> eased =
      ease_out(mover_among(params, motion, limit, obstacles, scratch), {}, limit);
  if (!eased) return false;
  motion.position += *eased;
  if (*eased != Vec3{}) motion.resting = 0;
  return true;
}

std::optional<Touch> sweep_capsule(const Capsule& capsule, Vec3 move, uint32_t mask,
                                   const Obstacles& obstacles, MotionScratch& scratch) {
  Surroundings& around = scratch.surroundings;
  const Capsule local = capsule.at({});
  around.gather(obstacles, capsule.feet, swept(bounds_of(local), move), mask);
  const auto touch = [&](const Contact& contact, float distance) {
    return Touch{distance, capsule.feet + contact.point, contact.normal, around.owner(contact),
                 around.layers(contact)};
  };
  around.find_contacts(local, max_kept_contacts, scratch.at_start);
  for (const Contact& contact : scratch.at_start) {
    if (contact.gap({}) < -4 * around.slop()) return touch(contact, 0);
  }
  const auto hit = around.sweep(local, move, {});
  return hit ? std::optional(touch(hit->contact, hit->fraction * length(move))) : std::nullopt;
}

void pass_contacts(const ActorParams& params, const Motion& motion, const Obstacles& obstacles,
                   MotionScratch& scratch, Sink<PassContact> found) {
  const float step = step_limit(params.movement);
  const Mover mover = mover_among(params, motion, step, obstacles, scratch);
  const auto add = [&](Pass pass, const Contact& contact) {
    found({pass, motion.position + contact.point, contact.normal});
  };
  mover.find_contacts({}, scratch.at_start);
  for (const Contact& contact : scratch.at_start) {
    add(support(mover, contact, {}) ? Pass::down
        : contact.normal.z < -0.1F  ? Pass::up
                                    : Pass::side,
        contact);
  }
  if (const auto hit = mover.sweep({}, vertical(step), scratch.at_start))
    add(Pass::up, hit->contact);
  if (motion.grounded != 0) return;
  if (const auto hit = mover.sweep({}, vertical(-step), scratch.at_start))
    add(Pass::down, hit->contact);
}

}  // namespace fpssim
