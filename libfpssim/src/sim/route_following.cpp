#include "sim/route_following.hpp"

#include "math/functions.hpp"
#include "sim/steering.hpp"
#include "sim/trace.hpp"

namespace fpssim {
namespace {

// A corner that may not be cut is passed within this.
constexpr float close_enough = 0.1F;

class Follower {
 public:
  Follower(const Sim& sim, uint32_t slot, const Destination& destination)
      : sim_(sim),
        slot_(slot),
        destination_(destination),
        params_(sim.params(slot)),
        route_(sim.route(slot)),
        feet_(sim.actor(slot).motion.position) {}

  Heading run() {
    if (is_at(destination_.position, destination_.radius)) return rest();
    if (is_stuck()) recover();
    if (sim_.now() >= route_.replan_at) plan();
    pass_corners();
    if (route_.next == route_.count && (route_.truncated != 0 || goal_has_moved())) {
      plan();
      pass_corners();
    }
    if (route_.next == route_.count) return rest();

    const Vec3 offset = horizontal(route_.corners.at(route_.next) - feet_);
    const Vec3 direction = normalized(offset, forward_axis(sin_cos(sim_.actor(slot_).yaw)));
    if (sim_.now() < route_.yield_until) return sidestep(direction);
    return {
        steer(sim_, slot_, direction, length(offset) + params_.body.radius, destination_.occupant)};
  }

 private:
  // Heights on a navmesh are rough, and only have to tell one floor from another.
  bool is_at(Vec3 point, float radius) const {
    return length_squared(horizontal(point - feet_)) <= square(radius) &&
           std::fabs(point.z - feet_.z) <= max(0.9F * params_.body.height, radius);
  }

  bool goal_has_moved() const { return distance(route_.goal, destination_.position) > 0.25F; }

  Heading rest() {
    mark_progress();
    route_.next = route_.count;
    return {{}, true};
  }

  void mark_progress() {
    route_.checkpoint = feet_;
    route_.checkpoint_at = sim_.now();
  }

  void plan() {
    if (route_.replan_at == 0) mark_progress();
    route_.corners = {};
    FoundRoute found;
    if (const Navmesh* navmesh = navmesh_of(sim_, slot_)) {
      found = sim_.scratch.routes.find(*navmesh, feet_, destination_.position, route_.corners);
    }
    // Off the navmesh, or without one, straight on is the best guess.
    if (found.count == 0) route_.corners[found.count++] = destination_.position;
    route_.count = static_cast<uint8_t>(found.count);
    route_.next = 0;
    route_.truncated = found.truncated ? 1 : 0;
    route_.goal = destination_.position;
    route_.replan_at = sim_.now() + std::max(params_.brain.replan_interval, 1);
  }

  // Cutting a corner must not put a wall between the body and the next one.
  bool may_cut_to(Vec3 next) const {
    if (route_.setbacks != 0) return false;
    const Vec3 lift = vertical(0.5F * params_.body.height);
    const Vec3 ahead = feet_ + shortened_to(next - feet_, 2 * params_.brain.reach_radius + 1);
    return !sim_.geometry().mesh.blocks(feet_ + lift, normalized(ahead - feet_, unit_z),
                                        distance(ahead, feet_), params_.body.collision_mask);
  }

  void pass_corners() {
    const float stride = length(sim_.actor(slot_).motion.velocity) * sim_.model.dt;
    const float tight = max(close_enough, 1.5F * stride);
    for (; route_.next < route_.count; ++route_.next) {
      const Vec3 corner = route_.corners.at(route_.next);
      const bool is_last = route_.next + 1 == route_.count;
      if (is_last && route_.truncated == 0) {
        if (!is_at(corner, min(tight, max(destination_.radius, close_enough)))) return;
      } else if (!is_at(corner, tight)) {
        if (!is_at(corner, params_.brain.reach_radius)) return;
        if (!is_last && !may_cut_to(route_.corners.at(route_.next + 1))) return;
      }
    }
  }

  bool is_stuck() {
    const MovementParams& movement = params_.movement;
    const float speed = movement.mode == MovementMode::thrust ? min(0.3F * movement.thrust, 1)
                                                              : movement.walk_speed;
    constexpr float patience = 0.5F;
    if (route_.replan_at == 0 ||
        sim_.now() - route_.checkpoint_at < static_cast<uint32_t>(sim_.ticks(patience))) {
      return false;
    }
    const bool stuck = distance(feet_, route_.checkpoint) < 0.2F * speed * patience;
    if (!stuck && route_.setbacks != 0 && sim_.now() > route_.yield_until + sim_.ticks(2))
      route_.setbacks = 0;
    mark_progress();
    return stuck;
  }

  // First it plans again. If that does not help, it gives way for a moment, which breaks a jam.
  void recover() {
    route_.setbacks = static_cast<uint8_t>(std::min(route_.setbacks + 1, 100));
    Random random = sim_.random(Stream::yield, sim_.actor(slot_).id, sim_.now());
    route_.yield_until =
        sim_.now() + (route_.setbacks > 1 ? sim_.ticks(random.between(0.1F, 0.45F)) : 0);
    plan();
  }

  Heading sidestep(Vec3 direction) const {
    Random random = sim_.random(Stream::yield, sim_.actor(slot_).id, route_.yield_until);
    const Vec3 away = rotated(direction, sin_cos(random.between(70, 290)));
    const Navmesh* navmesh = navmesh_of(sim_, slot_);
    const Vec3 ahead = feet_ + away * (2 * params_.body.radius);
    const bool has_floor =
        navmesh == nullptr ||
        is_obstructed(sim_,
                      {ahead + vertical(0.5F * params_.body.height), -unit_z, params_.body.height},
                      params_.body.collision_mask);
    return {has_floor ? away : Vec3{}};
  }

  const Sim& sim_;
  uint32_t slot_;
  const Destination& destination_;
  const ActorParams& params_;
  Route& route_;
  Vec3 feet_;
};

Heading fly_to(const Sim& sim, uint32_t slot, const Destination& destination) {
  const Vec3 offset = destination.position - sim.actor(slot).motion.position;
  const float stride = sim.params(slot).movement.walk_speed * sim.model.dt;
  const float size = length(offset);
  if (size <= max(destination.radius, 1e-4F)) return {{}, true};
  return {offset / max(size, stride)};
}

}  // namespace

const Navmesh* navmesh_of(const Sim& sim, uint32_t slot) {
  const Level& level = sim.level();
  if (level.navmeshes.size() == 1) return level.navmeshes[0].get();
  return level.navmesh_for(nav_body(sim.params(slot)));
}

Heading head_for(const Sim& sim, uint32_t slot, const Destination& destination) {
  if (sim.params(slot).movement.mode == MovementMode::fly) return fly_to(sim, slot, destination);
  return Follower(sim, slot, destination).run();
}

}  // namespace fpssim
