
#include "runtime/sim/bodies/head_riders.hpp"

#include <algorithm>

#include "runtime/motion/probes.hpp"
#include "runtime/sim/bodies/carrying.hpp"
#include "runtime/sim/bodies/rows.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/obstacles.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

// How far the centre of the upper body's round foot is above that of the lower one's round head.
float height_over(const Capsule& upper, const Capsule& lower) {
  return upper.bottom().z - (lower.bottom().z + lower.axis_length());
}

Capsule body_before(const SimView& sim, const MovedActor& moved) {
  return body_of(sim.params(moved.slot).body, moved.before);
}

}  // namespace

bool has_actor_overhead(const SimView& sim, uint32_t slot, const Obstacles& obstacles) {
  return std::ranges::any_of(obstacles.solids, [&](const MovingSolid& other) {
    const Capsule body = body_of(sim, slot);
    return other.owner.actor != 0 &&
           other.solid.centre.z - other.solid.half.z > body.feet.z + body.height - body.radius;
  });
}

HeadRiders::HeadRiders(const Sim& sim, uint32_t slot)
    : sim_(sim), stack_(sim.scratch.moved_actors) {
  stack_.clear();
  stack_.push_back({slot, sim.actor(slot).motion});
  for (size_t done = 0; done < stack_.size();) {
    const uint32_t lower = stack_[done++].slot;
    for (const uint32_t upper : actors_in(sim, grown(bounds_of(body_of(sim, lower)), body_skin))) {
      if (std::ranges::count(stack_, upper, &MovedActor::slot) == 0 && rests_on(upper, lower))
        stack_.push_back({upper, sim.actor(upper).motion});
    }
  }
}

bool HeadRiders::rests_on(uint32_t upper, uint32_t lower) const {
  const uint32_t mask = sim_.params(upper).body.collision_mask;
  const Capsule rider = body_of(sim_, upper);
  const Capsule bearer = body_of(sim_, lower);
  if (sim_.actor(upper).motion.grounded == 0 || (sim_.params(lower).body.layers & mask) == 0 ||
      height_over(rider, bearer) <= 0 || separation(rider, capsule_solid(bearer)).gap > body_skin)
    return false;
  // One who stands on a ledge beside the head is not a rider.
  const Obstacles ledges =
      obstacles_for(sim_, upper, grown(bounds_of(rider), 2 * body_skin), WithActors::no);
  return !sweep_capsule(rider, vertical(-body_skin), mask, ledges, sim_.scratch.motion);
}

Obstacles HeadRiders::other_obstacles(const Bounds& box) const {
  Obstacles obstacles = obstacles_for(sim_, no_slot, box);
  sim_.scratch.solids.remove_if([&](const MovingSolid& solid) {
    return std::ranges::any_of(stack_, [&](const MovedActor& member) {
      return sim_.actor(member.slot).id == solid.owner.actor;
    });
  });
  obstacles.solids = sim_.scratch.solids;
  return obstacles;
}

void HeadRiders::lift(const MovedActor& rider) const {
  const Capsule body = body_of(sim_, rider.slot);
  float rise = 0;
  for (const MovedActor& member : stack_) {
    const Capsule under = body_of(sim_, member.slot);
    const float overlap =
        square(body.radius + under.radius) - length_squared(horizontal(body.feet - under.feet));
    if (overlap > 0 && height_over(body_before(sim_, rider), body_before(sim_, member)) > 0)
      rise = max(rise, std::sqrt(overlap) - height_over(body, under));
  }
  if (rise == 0) return;
  Motion motion = rider.before;
  carry_body(sim_.params(rider.slot), motion, vertical(rise),
             other_obstacles(grown(bounds_of(body), rise + body_skin)), sim_.scratch.motion);
  displace(sim_, rider.slot, motion);
}

bool HeadRiders::lift() const {
  const std::span<const MovedActor> riders = std::span(stack_).subspan(1);
  for (const MovedActor& rider : riders) lift(rider);
  // Under a ceiling, a rider gives way sideways.
  const auto fits = [&](const MovedActor& rider) {
    return shove_actor(sim_, rider.slot, sim_.params(rider.slot).body.radius);
  };
  if (std::ranges::all_of(riders, fits)) return true;
  for (const MovedActor& rider : riders) displace(sim_, rider.slot, rider.before);
  bodies::motion(sim_, stack_[0].slot) = stack_[0].before;
  return false;
}

}  // namespace fpssim
