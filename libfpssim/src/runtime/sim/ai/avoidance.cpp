

#include "runtime/sim/ai/avoidance.hpp"

#include "runtime/sim/ai/footing.hpp"
#include "runtime/sim/ai/rows.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/obstacles.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

constexpr float elbow_room = 0.05F;

// Whether a point lies within `radius` of the stretch that starts at the origin.
bool is_beside_stretch(Vec3 point, Vec3 direction, float reach, float radius) {
  return length_squared(point - direction * clamp(dot(point, direction), 0, reach)) <
         square(radius);
}

}  // namespace

bool ObstacleAvoidance::Footprint::blocks(Vec3 direction, float reach) const {
  const auto nearest_to = [&](Vec3 point) {
    return centre + rotated(min(max(unrotated(point - centre, yaw), -half), half), yaw);
  };
  const bool is_round = half == Vec3{};
  // Whatever does not lead toward its nearest point is free, even from within the elbow room.
  const Vec3 nearest = is_round ? centre : nearest_to({});
  if (dot(nearest, direction) <= 0) return false;
  if (is_round) return is_beside_stretch(centre, direction, reach, radius);
  for (const Vec3 point :
       {nearest, nearest_to(direction * (0.5F * reach)), nearest_to(direction * reach)}) {
    if (is_beside_stretch(point, direction, reach, radius)) return true;
  }
  return false;
}

void ObstacleAvoidance::add(const Solid& solid) {
  if (obstacles_.full()) return;
  const float clearance = sim_.params(slot_).body.radius + elbow_room;
  obstacles_.push({horizontal(solid.centre - sim_.actor(slot_).motion.position),
                   horizontal(solid.half), solid.yaw,
                   solid.side_radius + solid.round_radius + clearance});
}

void ObstacleAvoidance::add_actor(uint32_t other) {
  // Someone who is going the same way is followed, not overtaken.
  const float pace = dot(sim_.actor(other).motion.velocity, leg_.direction);
  if (pace <= 0.6F * sim_.params(slot_).movement.walk_speed)
    add(capsule_solid(body_of(sim_, other)));
}

void ObstacleAvoidance::add_props(const Bounds& box) {
  const ActorParams& params = sim_.params(slot_);
  const float step_top = sim_.actor(slot_).motion.position.z + params.movement.max_step_height;
  const Vec3 end = sim_.actor(slot_).motion.position + leg_.direction * leg_.length;
  for (const MovingSolid& prop : obstacles_for(sim_, slot_, box, WithActors::no).solids) {
    if ((prop.layers & params.body.collision_mask) == 0 || bounds_of(prop.solid).high.z <= step_top)
      continue;
    // There is no way round one that lies on the route's next corner.
    const bool covers_corner = !leg_.is_last && Outline::of(prop.solid, 0).clip(end, end);
    if (!covers_corner) add(prop.solid);
  }
}

const ObstacleAvoidance::Footprint* ObstacleAvoidance::obstacle_toward(Vec3 direction,
                                                                       float reach) const {
  for (const Footprint& obstacle : obstacles_) {
    if (obstacle.blocks(direction, reach)) return &obstacle;
  }
  return nullptr;
}

std::optional<ObstacleAvoidance::Opening> ObstacleAvoidance::opening_on(
    float side, const Footprint* first) const {
  constexpr int steps = 33;
  const SinCos step = sin_cos(10 * side);
  Opening opening{leg_.direction, 0, first};
  for (int i = 0; i < steps; ++i) {
    opening.direction = rotated(opening.direction, step);
    opening.angle += 10;
    const Footprint* obstacle = obstacle_toward(opening.direction, look_ahead_);
    if (obstacle == nullptr) return opening;
    opening.edge = obstacle;
  }
  return std::nullopt;
}

// In degrees of turning. An opening is a poor one if the level leaves no room beside its edge.
float ObstacleAvoidance::cost_of(const std::optional<Opening>& opening, float side) const {
  if (!opening) return unlimited;
  const Capsule body = body_of(sim_, slot_);
  const uint32_t mask = sim_.params(slot_).body.collision_mask;
  const Footprint& edge = *opening->edge;
  const Vec3 centre = body.feet + edge.centre + vertical(0.5F * body.height);
  for (const float angle : {90.0F, 60.0F, 120.0F, 30.0F, 150.0F}) {
    const Vec3 out = rotated(leg_.direction, sin_cos(angle * side));
    const Vec3 local = unrotated(out, edge.yaw);
    const float lane =
        std::fabs(local.x) * edge.half.x + std::fabs(local.y) * edge.half.y + edge.radius;
    if (is_obstructed(sim_, {centre, out, lane + body.radius}, mask) ||
        (angle == 90 && !is_obstructed(sim_, {centre + out * lane, -unit_z, body.height}, mask)))
      return opening->angle + 180;
  }
  // Nor is one that leads over a ledge or into harm.
  return opening->angle +
         (is_safe_step(sim_, slot_, opening->direction * look_ahead_) ? 0.0F : 180.0F);
}

std::optional<Vec3> ObstacleAvoidance::find() const {
  const Footprint* first = obstacle_toward(leg_.direction, min(leg_.length, look_ahead_));
  if (first == nullptr) return std::nullopt;
  // Keeping to one side takes it right round a cluster, where choosing afresh would dither.
  Route& route = ai::route(sim_, slot_);
  if (!is_under_way_) {
    const float left = cost_of(opening_on(1, first), 1);
    route.passes_left = left < cost_of(opening_on(-1, first), -1) ? 1 : 0;
  }
  route.side_until = sim_.now() + sim_.ticks(0.3);
  const std::optional<Opening> opening = opening_on(route.passes_left != 0 ? 1 : -1, first);
  return opening ? std::optional(opening->direction) : std::nullopt;
}

}  // namespace fpssim
