

#include "runtime/sim/ai/steering.hpp"

#include <algorithm>

#include "runtime/sim/ai/avoidance.hpp"
#include "runtime/sim/ai/edges.hpp"
#include "runtime/sim/ai/footing.hpp"
#include "runtime/sim/ai/right_of_way.hpp"
#include "runtime/sim/ai/rows.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

// The gap that a walker leaves to somebody who goes first, and the seconds in which it restores it.
constexpr float personal_space = 0.15F;
constexpr float response_time = 0.15F;

// Takes out of the move whatever would crowd the other, and steps back if the other needs the room.
void give_way(const SimView& sim, uint32_t slot, uint32_t other, Steering& steering) {
  const ActorParams& params = sim.params(slot);
  const Motion& its = sim.actor(other).motion;
  const Vec3 offset = horizontal(its.position - sim.actor(slot).motion.position);
  const Vec3 toward = normalized(offset, {1, 0, 0});
  const float gap = length(offset) - params.body.radius - sim.params(other).body.radius;
  const float speed = max(params.movement.walk_speed, 0.1F);
  const Vec3 its_way = sim.scratch.actor_ticks[other].progress.direction;
  const float pressure = max(-dot(its_way, toward), 0);
  const float allowed =
      ((gap - personal_space) / response_time + max(dot(its.velocity, toward), 0)) / speed -
      pressure;
  if (dot(steering.move, toward) <= allowed) return;
  steering.waits = true;
  // Pressing on would wedge it against a wall, just where the other has to pass.
  if (gap < 0.5F * personal_space && pressure > 0) steering.move = {};
  steering.move -= toward * (dot(steering.move, toward) - max(allowed, -1));
  if (pressure > 0.7F) {
    const Vec3 its_left = cross(unit_z, its_way);
    steering.move += its_left * (dot(its_left, toward) < 0.02F ? pressure : -pressure);
  }
}

// Whether going this way would hurt, where keeping to its leg would not.
bool strays_into_harm(const SimView& sim, uint32_t slot, const Leg& leg, Vec3 way) {
  if (sim.objects().zones.empty()) return false;
  const float ahead = coasting_distance(sim, slot, way);
  return !is_bearable_step(sim, slot, way * ahead) &&
         (leg.length < 2 * ahead || is_bearable_step(sim, slot, leg.direction * (2 * ahead)));
}

// A turn at speed, or sliding off another body, carries a walker wide of its leg.
std::optional<Vec3> brake_at_edge(const SimView& sim, uint32_t slot, const Leg& leg) {
  const Vec3 velocity = horizontal(sim.actor(slot).motion.velocity);
  const float along = dot(velocity, leg.direction);
  if (along * std::fabs(along) >= square(0.95F) * length_squared(velocity)) return std::nullopt;
  const Vec3 way = normalized(velocity, leg.direction);
  if (!would_coast_off_edge(sim, slot, way) && !strays_into_harm(sim, slot, leg, way))
    return std::nullopt;
  // At speed, damping stops a walker sooner than stepping back would.
  const bool walks = sim.params(slot).movement.mode == MovementMode::walk;
  return walks && length(velocity) > 1 ? Vec3{} : -way;
}

bool is_in_the_way(const SimView& sim, uint32_t slot, uint32_t other, const Leg& leg) {
  const BodyParams& its = sim.params(other).body;
  return other != slot && other != leg.occupant && its.solid &&
         (its.layers & sim.params(slot).body.collision_mask) != 0;
}

Steering steer_among(const Sim& sim, uint32_t slot, const Leg& leg, float reach) {
  const Bounds around = grown(bounds_of(body_of(sim, slot)), {reach, reach, -0.05F});
  const std::span<const uint32_t> near = actors_in(sim, around);
  const auto matters = [&](uint32_t other) { return is_in_the_way(sim, slot, other, leg); };
  if (sim.model.objects.props.empty() && !is_making_way(sim, slot) &&
      std::none_of(near.begin(), near.end(), matters))
    return {leg.direction};
  const ActorParams& params = sim.params(slot);
  const bool is_on_route = sim.scratch.actor_ticks[slot].progress.direction != Vec3{};

  ObstacleAvoidance avoidance(sim, slot, leg);
  // If going round has failed twice, pushing may work.
  if (sim.route(slot).setbacks < 2) avoidance.add_props(around);
  FixedList<uint32_t, ObstacleAvoidance::most_obstacles> first;
  for (const uint32_t other : near) {
    if (!matters(other)) continue;
    const bool has_route = sim.scratch.actor_ticks[other].progress.direction != Vec3{};
    const bool is_stuck = has_route && sim.route(other).setbacks > 1 && !is_making_way(sim, other);
    if (!is_on_route || !has_route || is_stuck) avoidance.add_actor(other);
    if (is_on_route && has_route && !first.full() && goes_before(sim, other, slot))
      first.push(other);
  }
  heed_pressure(sim, slot, first.items());
  const std::optional<Vec3> aside = way_for_leader(sim, slot, leg);
  const std::optional<Vec3> bent = aside ? std::nullopt : avoidance.find();
  Steering steering{aside.value_or(bent.value_or(leg.direction)), bent.has_value(), false,
                    aside.has_value()};
  for (const uint32_t other : first) give_way(sim, slot, other, steering);
  steering.move = shortened_to(steering.move, 1);

  const Vec3 way = normalized(steering.move, leg.direction);
  if (dot(way, leg.direction) < 0.98F && (!has_floor_at(sim, slot, way * params.body.radius) ||
                                          strays_into_harm(sim, slot, leg, way))) {
    // It keeps what it can of the move that it had before it gave way.
    const Vec3 safe = aside ? normalized(*aside) : leg.direction;
    const bool may_go = !aside || is_safe_step(sim, slot, safe * params.body.radius);
    steering.move = may_go ? safe * max(dot(steering.move, safe), 0) : Vec3{};
  }
  if (is_making_way(sim, slot))
    ai::route(sim, slot).aside = aside ? normalized(steering.move, *aside) : Vec3{};
  return steering;
}

}  // namespace

Steering steer(const Sim& sim, uint32_t slot, const Leg& leg) {
  Steering steering{leg.direction};
  if (!sim.params(slot).body.solid) return steering;
  const float reach = ObstacleAvoidance::look_ahead(sim, slot);
  if (!sim.model.objects.props.empty() || sim.scratch.actor_ticks[slot].free_space <= reach ||
      is_making_way(sim, slot))
    steering = steer_among(sim, slot, leg, reach);
  if (const std::optional<Vec3> brake = brake_at_edge(sim, slot, leg)) steering.move = *brake;
  return steering;
}

}  // namespace fpssim
