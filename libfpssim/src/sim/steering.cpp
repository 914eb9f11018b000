#include "sim/steering.hpp"

#include "sim/shapes.hpp"
#include "sim/trace.hpp"

namespace fpssim {
namespace {

constexpr float look_ahead = 1.0F;
constexpr float elbow_room = 0.08F;

struct Blocker {
  Vec3 offset;      // horizontal, to its centre
  float clearance;  // between centres, when passing
  float ahead;
};

std::optional<Blocker> first_blocker(const Sim& sim, uint32_t slot, Vec3 direction, float distance,
                                     uint32_t goal_slot) {
  const Capsule body = body_of(sim, slot);
  const ActorParams& params = sim.params(slot);
  const float reach = min(distance, look_ahead);
  std::optional<Blocker> first;
  for (const uint32_t other : sim.actors_in(
           swept(grown(bounds_of(body), {elbow_room, elbow_room, -0.05F}), direction * reach))) {
    const BodyParams& its = sim.params(other).body;
    if (other == slot || other == goal_slot || !its.solid ||
        (its.layers & params.body.collision_mask) == 0)
      continue;
    const Motion& motion = sim.actor(other).motion;
    const Vec3 offset = horizontal(motion.position - body.feet);
    const Blocker blocker{offset, body.radius + its.radius + elbow_room, dot(offset, direction)};
    const bool in_the_way =
        blocker.ahead > 0 && std::fabs(cross(direction, offset).z) < blocker.clearance;
    // Someone who is going the same way is followed, not overtaken.
    const bool leads = dot(motion.velocity, direction) > 0.6F * params.movement.walk_speed;
    if (in_the_way && !leads && (!first || blocker.ahead < first->ahead)) first = blocker;
  }
  return first;
}

// Whether there is room between the blocker and the level, and floor, on that side of it.
bool can_pass(const Sim& sim, uint32_t slot, const Blocker& blocker, Vec3 side) {
  const ActorParams& params = sim.params(slot);
  const Capsule body = body_of(sim, slot);
  const uint32_t mask = params.body.collision_mask;
  const Vec3 centre = body.feet + blocker.offset + vertical(0.5F * body.height);
  const TriangleMesh& mesh = sim.geometry().mesh;
  return !mesh.blocks(centre, side, blocker.clearance - elbow_room + body.radius, mask) &&
         mesh.blocks(centre + side * (blocker.clearance - 0.5F * body.radius), -unit_z, body.height,
                     mask);
}

}  // namespace

Vec3 steer(const Sim& sim, uint32_t slot, Vec3 direction, float distance, uint32_t goal_slot) {
  if (!sim.params(slot).body.solid) return direction;
  const std::optional<Blocker> blocker = first_blocker(sim, slot, direction, distance, goal_slot);
  if (!blocker) return direction;
  // Head on, both keep right.
  float to_left = cross(direction, blocker->offset).z < -0.01F ? 1.0F : -1.0F;
  const Vec3 left = cross(unit_z, direction);
  if (!can_pass(sim, slot, *blocker, left * to_left)) {
    if (!can_pass(sim, slot, *blocker, left * -to_left)) return direction;
    to_left = -to_left;
  }
  // Along the tangent to the circle round it.
  const Vec3 toward = normalized(blocker->offset, direction);
  const float sine = min(blocker->clearance / max(length(blocker->offset), 1e-3F), 1);
  return toward * std::sqrt(1 - square(sine)) + cross(unit_z, toward) * (to_left * sine);
}

}  // namespace fpssim
