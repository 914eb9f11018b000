
#include "runtime/sim/ai/right_of_way.hpp"

#include <limits>
#include <tuple>

#include "runtime/sim/ai/footing.hpp"
#include "runtime/sim/ai/rows.hpp"
#include "runtime/sim/space/cover.hpp"

namespace fpssim {
namespace {

// In metres: the gap that it wants between its side and that of somebody who passes.
constexpr float passing_room = 0.08F;

// Where a leader's route comes nearest to a point.
struct Lane {
  Vec3 point;
  Vec3 forward;  // horizontal, of unit length; near a corner it has begun to turn
  Vec3 ahead;    // a little farther along the route
};

Lane lane_at(const SimView& sim, uint32_t leader, Vec3 feet) {
  const Route& route = sim.route(leader);
  Vec3 from = sim.actor(leader).motion.position;
  Lane lane{from, sim.scratch.actor_ticks[leader].progress.direction, from};
  uint32_t next = route.next;
  for (uint32_t i = route.next; i < route.count; from = route.corners.at(i++)) {
    const Vec3 along = route.corners.at(i) - from;
    const Vec3 point =
        from + along * clamp(dot(feet - from, along) / max(length_squared(along), 1e-6F), 0, 1);
    if (length_squared(point - feet) > length_squared(lane.point - feet)) continue;
    lane.point = point;
    next = i;
  }
  lane.ahead = lane.point;
  for (float left = 0.6F; next < route.count && left > 0; ++next) {
    const Vec3 along = route.corners.at(next) - lane.ahead;
    lane.ahead += shortened_to(along, left);
    left -= length(along);
  }
  lane.forward = normalized(horizontal(lane.ahead - lane.point), lane.forward);
  return lane;
}

// Whether it could go this far in a horizontal direction, and stand there.
bool has_room(const SimView& sim, uint32_t slot, Vec3 way, float distance) {
  const ActorParams& params = sim.params(slot);
  const Vec3 waist = sim.actor(slot).motion.position + vertical(0.5F * params.body.height);
  const Vec3 side = cross(unit_z, way) * (0.8F * params.body.radius);
  for (const Vec3 origin : {waist, waist + side, waist - side}) {
    if (is_obstructed(sim, {origin, way, distance + params.body.radius},
                      params.body.collision_mask))
      return false;
  }
  return is_safe_step(sim, slot, way * (distance + 0.5F * params.body.radius));
}

void note_own_progress(const Sim& sim, uint32_t slot) {
  const Route& route = sim.route(slot);
  if (route.next == route.count || sim.output.inputs[slot].given) return;
  RouteProgress& progress = sim.scratch.actor_ticks[slot].progress;
  Vec3 from = sim.actor(slot).motion.position;
  progress.direction = normalized(horizontal(route.corners.at(route.next) - from));
  for (uint32_t i = route.next; i < route.count; ++i) {
    progress.remaining += distance(from, route.corners.at(i));
    from = route.corners.at(i);
  }
  progress.remaining += distance(from, route.goal);
  // One that stays stuck lets the others try, which also clears a dead end.
  if (route.setbacks > 1) progress.remaining += 1000 * static_cast<float>(route.setbacks);
  progress.leader = slot;
}

}  // namespace

void note_route_progress(const Sim& sim) {
  bool has_followers = false;
  for (const uint32_t slot : sim.scratch.living) {
    note_own_progress(sim, slot);
    has_followers |= is_making_way(sim, slot);
  }
  if (!has_followers) return;
  for (const uint32_t slot : sim.scratch.living) {
    if (!is_making_way(sim, slot)) continue;
    Route& route = ai::route(sim, slot);
    RouteProgress& own = sim.scratch.actor_ticks[slot].progress;

    if (route.leader >= sim.slot_count() || !has_route(sim, slot) ||
        !has_route(sim, route.leader) ||
        sim.scratch.actor_ticks[route.leader].progress.remaining > own.remaining) {
      route.makes_way_until = 0;
      continue;
    }
    own.leader = route.leader;
    own.place = route.place;
    if (route.aside != Vec3{}) own.direction = route.aside;
  }
}

bool goes_before(const SimView& sim, uint32_t a, uint32_t b) {
  const auto rank = [&](uint32_t slot) {
    const RouteProgress& own = sim.scratch.actor_ticks[slot].progress;
    return std::tuple(sim.scratch.actor_ticks[own.leader].progress.remaining,
                      sim.actor(own.leader).id, own.place, sim.actor(slot).id);
  };
  return rank(a) < rank(b);
}

bool presses_on(const SimView& sim, uint32_t slot, uint32_t other) {
  const Vec3 offset =
      horizontal(sim.actor(other).motion.position - sim.actor(slot).motion.position);
  const Vec3 way = sim.scratch.actor_ticks[slot].progress.direction;
  const float touching = sim.params(other).body.radius + sim.params(slot).body.radius;
  return dot(offset, way) > 0.1F * touching && length(offset) < touching + 0.6F &&
         std::fabs(cross(way, offset).z) < touching;
}

void heed_pressure(const Sim& sim, uint32_t slot, std::span<const uint32_t> first) {
  uint32_t presser = no_slot;
  for (const uint32_t other : first) {
    if (presses_on(sim, other, slot) && (presser == no_slot || goes_before(sim, other, presser)))
      presser = other;
  }
  Route& route = ai::route(sim, slot);
  if (presser == no_slot) {
    // Only a queue that is backing out has to hold together across gaps.
    if (route.backs_out == 0) route.makes_way_until = 0;
    return;
  }
  const RouteProgress& its = sim.scratch.actor_ticks[presser].progress;
  if (its.leader == slot || its.place == std::numeric_limits<uint8_t>::max()) return;
  route.leader = its.leader;
  route.place = static_cast<uint8_t>(its.place + 1);
  route.makes_way_until = sim.now() + sim.ticks(0.25) + 1;
}

void note_if_pinned(const Sim& sim, uint32_t slot, uint32_t other) {
  const BodyParams& body = sim.params(slot).body;
  const Motion& motion = sim.actor(slot).motion;
  const Vec3 offset = horizontal(motion.position - sim.actor(other).motion.position);
  const float touching = body.radius + sim.params(other).body.radius + passing_room;
  if (length_squared(motion.velocity) > square(0.3F) || length_squared(offset) > square(touching))
    return;
  const Vec3 waist = motion.position + vertical(0.5F * body.height);
  for (const float angle : {60.0F, -60.0F}) {
    const Vec3 way = rotated(normalized(offset, {1, 0, 0}), sin_cos(angle));
    if (!is_obstructed(sim, {waist, way, 1.6F * body.radius}, body.collision_mask)) return;
  }
  ai::route(sim, slot).pinned_until = sim.now() + sim.ticks(0.4) + 1;
}

std::optional<Yield> yield_to_leader(const SimView& sim, uint32_t slot, const Leg& leg) {
  if (!is_making_way(sim, slot)) return std::nullopt;
  const uint32_t leader = sim.route(slot).leader;
  const Vec3 feet = sim.actor(slot).motion.position;
  const Lane lane = lane_at(sim, leader, feet);
  const bool has_passed = lane.point == sim.actor(leader).motion.position;
  if (has_passed || dot(leg.direction, lane.forward) > 0.5F) return std::nullopt;

  const Vec3 left = cross(unit_z, lane.forward);
  const Vec3 offset = horizontal(feet - lane.point);
  // Of two who meet head on, each keeps to its own right.
  const Vec3 out = dot(offset, left) > -0.01F ? left : -left;
  const float width = sim.params(slot).body.radius + sim.params(leader).body.radius + passing_room;
  const float apart = dot(offset, out);
  if (apart >= width) return Yield{leg.direction - out * min(dot(leg.direction, out), 0)};
  if (has_room(sim, slot, out, width - apart)) return Yield{normalized(out + lane.forward * 0.3F)};
  if (apart < 0.5F * width && has_room(sim, slot, -out, width + apart))
    return Yield{normalized(lane.forward - out)};
  return Yield{normalized(horizontal(lane.ahead - feet) + lane.forward, lane.forward), true};
}

}  // namespace fpssim
