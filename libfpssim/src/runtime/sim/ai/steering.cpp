

#include "runtime/sim/ai/steering.hpp"

#include <algorithm>

#include "runtime/sim/ai/avoidance.hpp"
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

// Takes out of the move whatever would crowd the other, and steps back if it is too near. Under
// `pressure`, from 0 to 1, it steps back sooner. Returns whether it had to do either.
bool keep_distance(const SimView& sim, uint32_t slot, uint32_t other, float pressure, Vec3& move) {
  const ActorParams& params = sim.params(slot);
  const Motion& its = sim.actor(other).motion;
  const Vec3 offset = horizontal(its.position - sim.actor(slot).motion.position);
  const Vec3 toward = normalized(offset, {1, 0, 0});
  const float gap = length(offset) - params.body.radius - sim.params(other).body.radius;
  const float speed = max(params.movement.walk_speed, 0.1F);
  const float allowed =
      ((gap - personal_space) / response_time + max(dot(its.velocity, toward), 0)) / speed -
      pressure;
  if (dot(move, toward) <= allowed) return false;
  // Pressing on would wedge it against a wall, just where the other has to pass.
  if (gap < 0.5F * personal_space) move = {};
  move -= toward * (dot(move, toward) - max(allowed, -1));
  return true;
}

void give_way(const SimView& sim, uint32_t slot, uint32_t other, Steering& steering) {
  const Vec3 toward = normalized(
      horizontal(sim.actor(other).motion.position - sim.actor(slot).motion.position), {1, 0, 0});
  const Vec3 its_way = sim.scratch.actor_ticks[other].progress.direction;
  const float pressure = max(-dot(its_way, toward), 0);
  if (!keep_distance(sim, slot, other, pressure, steering.move)) return;
  steering.waits = true;
  if (pressure > 0.7F) {
    const Vec3 its_left = cross(unit_z, its_way);
    steering.move += its_left * (dot(its_left, toward) < 0.02F ? pressure : -pressure);
  }
}

bool is_in_the_way(const SimView& sim, uint32_t slot, uint32_t other, const Leg& leg) {
  const BodyParams& its = sim.params(other).body;
  return other != slot && other != leg.occupant && its.solid &&
         (its.layers & sim.params(slot).body.collision_mask) != 0;
}

// The walkers near one walker.
struct Traffic {
  using Slots = FixedList<uint32_t, ObstacleAvoidance::most_obstacles>;
  Slots first;      // they go before it
  Slots hemmed_in;  // they need room to back out ahead of it, or to leave a corner
};

// Those who will not move aside are added to `avoidance`.
Traffic sort_traffic(const Sim& sim, uint32_t slot, const Leg& leg, std::span<const uint32_t> near,
                     ObstacleAvoidance& avoidance) {
  Traffic traffic;
  for (const uint32_t other : near) {
    if (!is_in_the_way(sim, slot, other, leg)) continue;
    if (!has_route(sim, slot) || !has_route(sim, other)) {
      avoidance.add_actor(other);
      continue;
    }
    if (sim.route(other).setbacks > 1 && !is_making_way(sim, other)) avoidance.add_actor(other);
    note_if_pinned(sim, slot, other);
    const bool goes_first = goes_before(sim, other, slot);
    if (goes_first && !traffic.first.full()) traffic.first.push(other);
    const bool needs_room = is_pinned(sim, other) || (!goes_first && is_backing_out(sim, other) &&
                                                      presses_on(sim, slot, other));
    if (needs_room && !traffic.hemmed_in.full()) traffic.hemmed_in.push(other);
  }
  return traffic;
}

Steering steer_among(const Sim& sim, uint32_t slot, const Leg& leg, float reach) {
  const Bounds around = grown(bounds_of(body_of(sim, slot)), {reach, reach, -0.05F});
  const std::span<const uint32_t> near = actors_in(sim, around);
  const auto matters = [&](uint32_t other) { return is_in_the_way(sim, slot, other, leg); };
  if (sim.model.objects.props.empty() && !is_making_way(sim, slot) &&
      std::ranges::none_of(near, matters))
    return {leg.direction};

  ObstacleAvoidance avoidance(sim, slot, leg);
  // If going round has failed twice, pushing may work.
  if (sim.route(slot).setbacks < 2 && !sim.model.objects.props.empty()) avoidance.add_props(around);
  const Traffic traffic = sort_traffic(sim, slot, leg, near, avoidance);
  heed_pressure(sim, slot, traffic.first.items());

  const std::optional<Yield> yield = yield_to_leader(sim, slot, leg);
  const std::optional<Vec3> bent = yield ? std::nullopt : avoidance.find();
  Steering steering{.move = yield ? yield->move : bent.value_or(leg.direction),
                    .detours = bent.has_value(),
                    .makes_way = yield.has_value()};
  const bool backs_out = yield && yield->backs_out;
  // One that backs out knows its way, and shying from those who follow would corner it at a bend.
  if (!backs_out && !is_pinned(sim, slot)) {
    for (const uint32_t other : traffic.first) give_way(sim, slot, other, steering);
  }
  for (const uint32_t other : traffic.hemmed_in)
    steering.waits |= keep_distance(sim, slot, other, 0, steering.move);
  steering.move = shortened_to(steering.move, 1);

  Route& route = ai::route(sim, slot);
  route.backs_out = backs_out ? 1 : 0;
  route.aside = yield ? normalized(backs_out ? yield->move : steering.move, yield->move) : Vec3{};
  if (steering.waits || steering.detours || steering.makes_way) note_straying(sim, slot);
  return steering;
}

}  // namespace

Steering steer(const Sim& sim, uint32_t slot, const Leg& leg) {
  Steering steering{horizontal(leg.direction)};
  if (!sim.params(slot).body.solid) return steering;
  const float reach = ObstacleAvoidance::look_ahead(sim, slot);
  if (!sim.model.objects.props.empty() || sim.scratch.actor_ticks[slot].free_space <= reach ||
      is_making_way(sim, slot))
    steering = steer_among(sim, slot, leg, reach);
  if (has_strayed(sim, slot)) steering.move = safe_part_of(sim, slot, leg, steering.move);
  if (const std::optional<Vec3> brake = brake_at_edge(sim, slot, leg)) steering.move = *brake;
  return steering;
}

}  // namespace fpssim
