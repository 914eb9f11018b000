
#include "runtime/sim/ai/steering.hpp"

#include <algorithm>

#include "runtime/sim/ai/avoidance.hpp"
#include "runtime/sim/ai/edges.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

// The gap that a walker leaves to somebody who goes first, and the seconds in which it restores it.
constexpr float personal_space = 0.15F;
constexpr float response_time = 0.15F;

// Whoever is nearer to its goal goes first. All agree on that order, so a door never stays jammed:
// the front of a queue has room to move, and of two who meet, the one who backs out keeps losing.
bool goes_before(const SimView& sim, uint32_t a, uint32_t b) {
  const float left_a = sim.scratch.actor_ticks[a].progress.remaining;
  const float left_b = sim.scratch.actor_ticks[b].progress.remaining;
  return left_a != left_b ? left_a < left_b : sim.actor(a).id < sim.actor(b).id;
}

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

// A turn at speed, or sliding off another body, carries a walker wide of its leg.
std::optional<Vec3> brake_at_edge(const SimView& sim, uint32_t slot, const Leg& leg) {
  const Vec3 velocity = horizontal(sim.actor(slot).motion.velocity);
  const float along = dot(velocity, leg.direction);
  if (along * std::fabs(along) >= square(0.95F) * length_squared(velocity)) return std::nullopt;
  const Vec3 way = normalized(velocity, leg.direction);
  if (!would_coast_off_edge(sim, slot, way)) return std::nullopt;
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
  if (sim.model.objects.props.empty() && std::none_of(near.begin(), near.end(), matters))
    return {leg.direction};
  const ActorParams& params = sim.params(slot);
  const bool is_on_route = sim.scratch.actor_ticks[slot].progress.direction != Vec3{};

  ObstacleAvoidance avoidance(sim, slot, leg);
  // If going round has failed twice, pushing may work.
  if (sim.route(slot).setbacks < 2) avoidance.add_props(around);
  std::array<uint32_t, ObstacleAvoidance::most_obstacles> first{};
  size_t first_count = 0;
  for (const uint32_t other : near) {
    if (!matters(other)) continue;
    if (!is_on_route || sim.scratch.actor_ticks[other].progress.direction == Vec3{}) {
      avoidance.add_actor(other);
    } else if (first_count < first.size() && goes_before(sim, other, slot)) {
      first.at(first_count++) = other;
    }
  }

  const std::optional<Vec3> bent = avoidance.find();
  Steering steering{bent.value_or(leg.direction), bent.has_value()};
  for (const uint32_t other : std::span(first).first(first_count))
    give_way(sim, slot, other, steering);
  steering.move = shortened_to(steering.move, 1);

  const Vec3 way = normalized(steering.move, leg.direction);
  if (dot(way, leg.direction) < 0.98F && !has_floor_at(sim, slot, way * params.body.radius))
    steering.move = leg.direction * max(dot(steering.move, leg.direction), 0);
  return steering;
}

}  // namespace

void note_route_progress(const Sim& sim) {
  for (const uint32_t slot : sim.scratch.living) {
    const Route& route = sim.route(slot);
    ActorTick& own = sim.scratch.actor_ticks[slot];
    // One that stays stuck is no more than an obstacle.
    if (route.next == route.count || route.setbacks > 1 || sim.output.inputs[slot].given) continue;
    Vec3 from = sim.actor(slot).motion.position;
    own.progress.direction = normalized(horizontal(route.corners.at(route.next) - from));
    for (uint32_t i = route.next; i < route.count; ++i) {
      own.progress.remaining += distance(from, route.corners.at(i));
      from = route.corners.at(i);
    }
    own.progress.remaining += distance(from, route.goal);
  }
}

Steering steer(const Sim& sim, uint32_t slot, const Leg& leg) {
  Steering steering{leg.direction};
  if (!sim.params(slot).body.solid) return steering;
  const float reach = ObstacleAvoidance::look_ahead(sim, slot);
  if (!sim.model.objects.props.empty() || sim.scratch.actor_ticks[slot].free_space <= reach)
    steering = steer_among(sim, slot, leg, reach);
  if (const std::optional<Vec3> brake = brake_at_edge(sim, slot, leg)) steering.move = *brake;
  return steering;
}

}  // namespace fpssim
