

#include "runtime/sim/ai/route_following.hpp"

#include "runtime/math/functions.hpp"
#include "runtime/sim/ai/edges.hpp"
#include "runtime/sim/ai/footing.hpp"
#include "runtime/sim/ai/link_following.hpp"
#include "runtime/sim/ai/right_of_way.hpp"
#include "runtime/sim/ai/rows.hpp"
#include "runtime/sim/ai/steering.hpp"
#include "runtime/sim/ai/world_obstacles.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/media_queries.hpp"
#include "runtime/sim/space/navmeshes.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"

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
        route_(ai::route(sim, slot)),
        feet_(sim.actor(slot).motion.position),
        navmesh_(navmesh_of(sim, slot)) {}

  Heading run() {
    if (is_on_link(route_)) return {.facing = horizontal(sim_.actor(slot_).motion.velocity)};
    if (is_at(destination_.position, destination_.radius)) return rest();
    if (is_adrift()) return {};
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
    const bool is_last = route_.next + 1 == route_.count && route_.truncated == 0;
    const bool would_overrun =
        is_last && length(offset) < coasting_distance(sim_, slot_, direction);
    if (would_overrun && would_coast_off_edge(sim_, slot_, direction)) return rest();
    if (sim_.now() < route_.yield_until && !is_making_way(sim_, slot_)) return unstick(direction);
    const float pace = nears_link() ? approach_link(sim_, slot_) : 1;
    if (is_on_link(route_)) return {.facing = direction};
    const Steering steering =
        steer(sim_, slot_, {direction, length(offset), destination_.occupant, is_last});
    if (has_strayed(sim_, slot_)) check_next_corner();
    // If the way is shut, it is the leader who is stuck.
    if (steering.makes_way) mark_progress();
    // Standing in a queue is not being stuck, unless it lasts.
    route_.queued = steering.waits && !has_lasted(route_.checkpoint_at, 2) ? 1 : 0;
    return {steering.move * pace, direction};
  }

 private:
  bool has_links() const { return navmesh_ != nullptr && !navmesh_->links.all.empty(); }
  bool nears_link() const { return route_.link != no_link && route_.next + 1 == route_.count; }

  // In the air with no route, as after a teleport. Steering might spoil a flight that ends well.
  bool is_adrift() const {
    return route_.replan_at == 0 && sim_.actor(slot_).motion.grounded == 0 && has_links() &&
           !is_held_by_medium(sim_, slot_);
  }

  // Heights on a navmesh are rough, and only have to tell one floor from another.
  bool is_at(Vec3 point, float radius) const {
    return length_squared(horizontal(point - feet_)) <= square(radius) &&
           std::fabs(point.z - feet_.z) <= max(0.9F * params_.body.height, radius);
  }

  bool goal_has_moved() const { return distance(route_.goal, destination_.position) > 0.25F; }

  Heading rest() {
    mark_progress();
    route_.next = route_.count;
    route_.link = no_link;
    return {.arrived = true};
  }

  void mark_progress() {
    route_.checkpoint = feet_;
    route_.checkpoint_at = sim_.now();
  }

  // A goal counts as reachable even if it is a little way over an edge.
  void keep_on_floor(const Navmesh& navmesh, Vec3& goal) const {
    const std::optional<NavPoint> spot = navmesh.locate(navmesh.to_cells(goal));
    if (!spot) return;
    const Vec3 on_mesh = navmesh.from_cells(spot->point);
    const float height = params_.body.height;
    const Ray down{horizontal(goal) + vertical(on_mesh.z + 0.5F * height), -unit_z, height};
    if (!is_obstructed(sim_, down, params_.body.collision_mask)) goal = on_mesh;
  }

  // Looking for actors is costly in a crowd, and steering passes nearly all of them.
  WorldObstacles obstacles() const {
    return {sim_, traveller_of(sim_, slot_), feet_, destination_.position,
            route_.minds_actors != 0 ? WithActors::yes : WithActors::no};
  }

  void plan() {
    if (route_.replan_at == 0) mark_progress();
    route_.corners = {};
    PlannedRoute found;
    if (navmesh_ != nullptr) {
      LinkChoice links = usable_links(sim_, slot_, *navmesh_);
      links.shunned = route_.missed_link;
      found = sim_.scratch.planner.find(*navmesh_, obstacles(), feet_, destination_.position,
                                        route_.corners, {links, true});
      if (found.complete && !found.truncated)
        keep_on_floor(*navmesh_, route_.corners.at(found.count - 1));
    }
    const bool is_lost = found.count == 0 && has_links();
    // Off the navmesh, or without one, straight on is the best guess.
    if (found.count == 0) route_.corners[found.count++] = destination_.position;
    route_.count = static_cast<uint8_t>(found.count);
    route_.next = 0;
    route_.truncated = found.truncated ? 1 : 0;
    route_.link = static_cast<uint16_t>(found.link);
    route_.goal = destination_.position;
    route_.crosses_hazard = found.crosses_hazard ? 1 : 0;
    route_.barred = found.is_barred ? 1 : 0;
    route_.minds_actors = found.avoids_actor ? 1 : 0;
    Ticks wait = std::max(params_.brain.replan_interval, 1);
    if (found.is_barred) wait = std::min(wait, sim_.ticks(1));
    route_.replan_at = sim_.now() + (is_lost ? sim_.ticks(0.1) : wait);
  }

  // On the navmesh, and past everything that the route was planned round.
  bool is_clear_walk(Vec3 to) const {
    return sim_.scratch.routes.is_straight_walk(*navmesh_, feet_, to) &&
           sim_.scratch.planner.is_free_walk(*navmesh_, obstacles(), feet_, to);
  }

  // Cutting a corner must not put a wall, a ledge or a drop between the body and the next one.
  bool may_cut_to(Vec3 next) const {
    if (route_.setbacks != 0) return false;
    if (navmesh_ != nullptr && is_near_zone(sim_, slot_, 2 * params_.brain.reach_radius) &&
        !is_clear_walk(next))
      return false;
    const float reach = params_.brain.reach_radius;
    const Vec3 way = normalized(horizontal(next - feet_));
    const Vec3 knee = feet_ + vertical(params_.movement.max_step_height + 0.05F);
    const Ray ahead = ray_between(knee, knee + shortened_to(next - feet_, 2 * reach + 1));
    return !is_obstructed(sim_, ahead, params_.body.collision_mask) &&
           has_floor_at(sim_, slot_, way * (0.5F * reach)) &&
           has_floor_at(sim_, slot_, way * reach);
  }

  void pass_corners() {
    const float stride = length(sim_.actor(slot_).motion.velocity) * sim_.model.dt;
    const float tight = max(close_enough, 1.5F * stride);
    for (; route_.next < route_.count && !nears_link(); ++route_.next) {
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

  // Somebody may stand on the corner, or have pushed it past, or back out of sight of it. A few
  // looks a second are enough.
  void check_next_corner() {
    if (navmesh_ == nullptr || (sim_.now() + sim_.actor(slot_).id) % sim_.ticks(0.1) != 0) return;
    if (route_.next + 1 < route_.count && is_clear_walk(route_.corners.at(route_.next + 1))) {
      ++route_.next;
    } else if (!is_clear_walk(route_.corners.at(route_.next))) {
      route_.replan_at = std::min(route_.replan_at, sim_.now() + sim_.ticks(0.2));
    }
  }

  bool has_lasted(uint32_t since, float seconds) const {
    return sim_.now() - since >= static_cast<uint32_t>(sim_.ticks(seconds));
  }

  // Such as a door that is opening.
  bool is_beside_moving_platform() const {
    bool is_beside = false;
    for_each_platform(
        sim_, grown(bounds_of(body_of(sim_, slot_)), {0.1F, 0.1F, -0.1F}),
        [&](const MovingMesh& moving) { is_beside |= moving.owner.velocity != Vec3{}; });
    return is_beside;
  }

  bool is_stuck() {
    const MovementParams& movement = params_.movement;
    const float speed = movement.mode == MovementMode::thrust ? min(0.3F * movement.thrust, 1)
                                                              : movement.walk_speed;
    constexpr float patience = 0.5F;
    if (route_.replan_at == 0 || !has_lasted(route_.checkpoint_at, patience)) return false;
    const bool stuck = distance(feet_, route_.checkpoint) < 0.2F * speed * patience;
    if (stuck && (route_.queued != 0 || is_beside_moving_platform())) return false;
    if (!stuck && route_.setbacks != 0 && sim_.now() > route_.yield_until + sim_.ticks(1))
      route_.setbacks = 0;
    mark_progress();
    return stuck;
  }

  // First it plans again and tries the other side of what is in its way. Then it tries anything.
  void recover() {
    route_.setbacks = static_cast<uint8_t>(std::min(route_.setbacks + 1, 100));
    route_.passes_left ^= 1U;
    route_.minds_actors = 1;
    Random random = sim_.random(Stream::yield, sim_.actor(slot_).id, sim_.now());
    route_.yield_until =
        sim_.now() + (route_.setbacks > 1 ? sim_.ticks(random.between(0.1F, 0.45F)) : 0);
    plan();
  }

  Heading unstick(Vec3 direction) const {
    // The lip of a rough slope can be too steep to walk, yet too small to show in the navmesh.
    const bool climbs = route_.corners.at(route_.next).z > feet_.z + 0.1F;
    if (climbs && route_.setbacks % 2 == 0 && is_alone())
      return {.move = direction, .facing = direction, .jump = true};
    note_straying(sim_, slot_);
    Random random = sim_.random(Stream::yield, sim_.actor(slot_).id, route_.yield_until);
    const Vec3 away = rotated(direction, sin_cos(random.between(70, 290)));
    const bool is_safe = is_safe_step(sim_, slot_, away * (2 * params_.body.radius));
    const std::optional<Vec3> brake = brake_at_edge(sim_, slot_, {direction});
    return {brake.value_or(is_safe ? away : Vec3{}), direction};
  }

  bool is_alone() const {
    return actors_in(sim_, grown(bounds_of(body_of(sim_, slot_)), params_.body.radius)).size() <= 1;
  }

  const Sim& sim_;
  uint32_t slot_;
  const Destination& destination_;
  const ActorParams& params_;
  Route& route_;
  Vec3 feet_;
  const Navmesh* navmesh_;
};

Heading fly_to(const SimView& sim, uint32_t slot, const Destination& destination) {
  const Vec3 offset = destination.position - sim.actor(slot).motion.position;
  const float stride = sim.params(slot).movement.walk_speed * sim.model.dt;
  const float size = length(offset);
  if (size <= max(destination.radius, 1e-4F)) return {.arrived = true};
  return {offset / max(size, stride), horizontal(offset)};
}

}  // namespace

Heading head_for(const Sim& sim, uint32_t slot, const Destination& destination) {
  if (sim.params(slot).movement.mode == MovementMode::fly) return fly_to(sim, slot, destination);
  return Follower(sim, slot, destination).run();
}

}  // namespace fpssim
