
#include "runtime/sim/space/placement.hpp"

#include "runtime/geometry/hull.hpp"
#include "runtime/motion/controller.hpp"
#include "runtime/sim/space/closed_mesh.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/obstacles.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

// A body given just above the floor starts on it.
constexpr float given_drop = 0.005F;

// What a body, or a line of sight, must keep clear of. Each takes in those before it.
enum class Clear { of_nothing, of_level, of_platforms, of_props, of_actors };

bool is_found(const Place& place) { return place.refusal == Refusal::none; }

class Placer {
 public:
  Placer(const SimView& sim, const PlaceRequest& request, Random random)
      : sim_(sim),
        request_(request),
        body_(request.params.body),
        shape_{{}, body_.radius, body_height(body_, request.crouched)},
        random_(random) {}

  Place at_point(Vec3 position, float drop) {
    const Place place = close_to(position, drop);
    return is_found(place) ? place : away_from(position, drop);
  }

  // In the component of a spawn point or of the first placed actor, or else in the level's main
  // one.
  Place at_random() {
    constexpr int tries = 64;
    if (!find_navmesh()) return {Refusal::no_navmesh};
    const std::optional<Vec3> anchor = playable_point();
    Place crowded{Refusal::no_room};
    for (int i = 0; i < tries; ++i) {
      Place place = on_floor(draw_point(anchor, i >= tries / 2));
      if (!is_found(place)) continue;
      place.yaw = random_.between(-180, 180);
      if (!is_occupied(place.motion.position)) return place;
      crowded = place;
    }
    if (is_found(crowded)) {
      if (const Place place = beside(crowded.motion, Clear::of_props); is_found(place))
        return place;
    }
    return nearest_on_navmesh(anchor ? *anchor : draw_point(anchor, false));
  }

  // A free one of its team's, or else any free one, or else beside one. A point that has no room
  // for this body is passed over, unless they all are like that.
  Place at_spawn_point() {
    constexpr int most_tries = 16;
    const uint64_t order = random_.bits();
    const float drop = 0.5F * body_.height;
    Place place{Refusal::no_spawn_point};
    if (const Spawn* spawn = drawn_free_spawn()) {
      place = close_to(spawn->position, drop);
      place.yaw = spawn->yaw;
    }
    for (const bool is_close : {true, false}) {
      uint64_t rank = UINT64_MAX;
      for (int i = 0; i < most_tries && !is_found(place); ++i) {
        const Spawn* spawn = best_spawn_below(rank, order);
        if (spawn == nullptr) break;
        if (i == 0 && is_occupied(spawn->position))
          sim_.scratch.team_without_spawns = request_.team;
        place = is_close ? close_to(spawn->position, drop) : away_from(spawn->position, drop);
        place.yaw = spawn->yaw;
      }
    }
    return place;
  }

 private:
  // Eased out of what is there, and moved aside if somebody is.
  Place close_to(Vec3 position, float drop) const {
    const Place place = eased(out_of_mesh(position), drop, Clear::of_props);
    if (!is_found(place) || !is_occupied(place.motion.position)) return place;
    if (Motion nudged = place.motion; settle(nudged, 0.5F * body_.radius, drop, Clear::of_actors))
      return {Refusal::none, nudged};
    return beside(place.motion, Clear::of_props);
  }

  // For when that finds nothing: beside the object that covers the point, or farther off.
  Place away_from(Vec3 position, float drop) {
    const PlacementTime time = request_.time;
    const Place bare = eased(out_of_mesh(position), drop,
                             time == PlacementTime::start ? Clear::of_platforms : Clear::of_level);
    if (!is_found(bare))
      return time == PlacementTime::tick ? out_of_level(position, bare.refusal) : bare;
    const Place place = beside(bare.motion, Clear::of_platforms);
    return is_found(place) ? place : nearest_on_navmesh(bare.motion.position);
  }

  // For a point at which the level itself has no room. Nothing is in sight from a buried one.
  Place out_of_level(Vec3 position, Refusal refusal) {
    const Motion wanted{.position = landing({.position = position}).value_or(position),
                        .grounded = 1};
    Place place{refusal};
    if (refusal != Refusal::buried) place = beside(wanted, Clear::of_platforms);
    if (!is_found(place)) place = nearest_on_navmesh(position);
    if (!is_found(place) && refusal == Refusal::buried) place = beside(wanted, Clear::of_nothing);
    return place;
  }

  // Among many points, drawing until one is free is quicker than ranking them all.
  const Spawn* drawn_free_spawn() {
    constexpr size_t many = 128;
    const Geometry& geometry = sim_.geometry();
    if (geometry.spawns.size() <= many) return nullptr;
    const auto has = [&](int32_t team) {
      return std::ranges::binary_search(geometry.spawn_teams, team);
    };
    const int32_t wanted = request_.team >= 0 && has(request_.team) ? request_.team : -1;
    const bool takes_any = !has(wanted);
    const bool are_all_taken =
        sim_.scratch.is_placing_crowd && sim_.scratch.team_without_spawns == request_.team;
    for (size_t i = 0; i < geometry.spawns.size(); ++i) {
      const Spawn& spawn =
          geometry.spawns[random_.below(static_cast<uint32_t>(geometry.spawns.size()))];
      if ((takes_any || std::max(spawn.team, -1) == wanted) &&
          (are_all_taken || !is_occupied(spawn.position)))
        return &spawn;
    }
    return nullptr;
  }

  // Lowers `rank` to that of the point that it finds.
  const Spawn* best_spawn_below(uint64_t& rank, uint64_t order) const {
    const std::span<const Spawn> spawns = sim_.geometry().spawns;
    const uint64_t limit = rank;
    const Spawn* best = nullptr;
    for (size_t i = 0; i < spawns.size(); ++i) {
      const Spawn& spawn = spawns[i];
      const uint64_t fit = spawn.team < 0 ? 1 : spawn.team == request_.team ? 2 : 0;
      const uint64_t is_free = is_occupied(spawn.position) ? 0 : 1;
      const uint64_t own = (fit << 61U) | (is_free << 60U) | (combine(order, i) >> 4U);
      if (own >= limit || (best != nullptr && own <= rank)) continue;
      best = &spawn;
      rank = own;
    }
    return best;
  }

  bool find_navmesh() {
    const Level& level = sim_.level();
    navmesh_ = level.navmesh_for(nav_body(request_.params));
    for (size_t i = 0; i < level.navmeshes.size(); ++i) {
      if (level.navmeshes[i] == navmesh_) play_component_ = level.play_components[i];
    }
    return navmesh_ != nullptr && navmesh_->polygon_count() != 0;
  }

  std::optional<Vec3> playable_point() {
    const std::span<const Spawn> spawns = sim_.geometry().spawns;
    if (!spawns.empty())
      return out_of_mesh(spawns[random_.below(static_cast<uint32_t>(spawns.size()))].position);
    const std::optional<uint32_t> anchor = sim_.model.anchor;
    return anchor ? std::optional(out_of_mesh(sim_.actor(*anchor).home)) : std::nullopt;
  }

  // In the anchor's component. A crowd may spill from there into the main one, but never upward,
  // where that may be the roof.
  Vec3 draw_point(std::optional<Vec3> anchor, bool spills) {
    const std::optional<uint32_t> own = anchor ? navmesh_->component_at(*anchor) : std::nullopt;
    if (!anchor || !own) return navmesh_->random_point_in(play_component_, random_);
    if (spills) {
      const Vec3 point = navmesh_->random_point_in(play_component_, random_);
      if (*own == play_component_ || point.z < anchor->z + 0.25F * body_.height) return point;
    }
    return navmesh_->random_point_in(*own, random_);
  }

  // The nearest free one of many points, which may lie round a corner.
  Place nearest_on_navmesh(Vec3 wanted) {
    constexpr int tries = 1024;
    Place best{Refusal::no_room};
    if (!find_navmesh()) return best;
    float least = unlimited;
    for (const bool spills : {false, true}) {
      for (int i = 0; i < tries; ++i) {
        const Vec3 point = draw_point(wanted, spills);
        if (distance(point, wanted) >= least) continue;
        const Place place = on_floor(point);
        if (!is_found(place) || is_occupied(place.motion.position)) continue;
        best = place;
        least = distance(point, wanted);
      }
      if (is_found(best)) break;
    }
    return best;
  }

  Vec3 out_of_mesh(Vec3 feet) const {
    const uint32_t mask = body_.collision_mask;
    const auto outside =
        body_.solid ? way_out_of_mesh(sim_.geometry().mesh, shape_.at(feet), mask) : std::nullopt;
    // A shape is a closed mesh too, but a position in one is refused.
    return outside && !is_buried(sim_, feet + lift(), mask) ? *outside : feet;
  }

  Vec3 lift() const { return vertical(0.5F * shape_.height); }

  std::optional<Vec3> floor_at(Vec3 point) const {
    const Vec3 above = point + vertical(0.6F * shape_.height);
    const auto hit =
        sim_.geometry().mesh.raycast(above, -unit_z, 1.6F * shape_.height, body_.collision_mask);
    return hit ? std::optional(above - vertical(hit->distance)) : std::nullopt;
  }

  Place on_floor(Vec3 point) const {
    const std::optional<Vec3> floor = floor_at(point);
    return floor ? eased(*floor, body_.radius, Clear::of_props) : Place{Refusal::no_room};
  }

  bool settle(Motion& motion, float limit, float drop, Clear clear) const {
    const Bounds room = grown(bounds_of(shape_.at(motion.position)), limit + drop + body_.radius);
    Obstacles obstacles = obstacles_for(
        sim_, request_.slot, room, clear == Clear::of_actors ? WithActors::yes : WithActors::no);
    if (clear < Clear::of_props) obstacles.solids = {};
    if (clear < Clear::of_platforms) obstacles.meshes = {};
    return settle_body(request_.params, motion, limit, drop, obstacles, sim_.scratch.motion);
  }

  Place eased(Vec3 position, float drop, Clear clear) const {
    Place place{
        Refusal::none,
        {.position = position, .velocity = request_.velocity, .crouched = request_.crouched}};
    const Vec3 middle = position + lift();
    const uint32_t mask = body_.collision_mask;
    if (body_.solid &&
        (clear == Clear::of_level ? is_in_a_hull(sim_.geometry().hulls, {{}, {middle}}, mask)
                                  : is_buried(sim_, middle, mask)))
      return {Refusal::buried};
    if (!settle(place.motion, 1.05F * body_.radius + 0.02F, drop, clear)) return {Refusal::no_room};
    return place;
  }

  bool is_occupied(Vec3 feet) const {
    if (!body_.solid) return false;
    bool occupied = false;
    const Capsule body = shape_.at(feet);
    for_each_near(sim_, bounds_of(body), [&](uint32_t other) {
      const BodyParams& its = sim_.params(other).body;
      if (occupied || other == request_.slot || !its.solid ||
          (its.layers & body_.collision_mask) == 0)
        return;
      occupied = separation(body, capsule_solid(body_of(sim_, other))).gap < -sim_.geometry().slop;
    });
    return occupied;
  }

  // Between two places for the feet. Where props do not count, nor does a platform that covers the
  // first place.
  bool is_cut_off(Vec3 from, Vec3 to, Clear sight) const {
    if (sight == Clear::of_nothing) return false;
    const Ray ray = ray_between(from + lift(), to + lift());
    const uint32_t mask = body_.collision_mask;
    if (sight >= Clear::of_props) return is_obstructed(sim_, ray, mask);
    bool blocked = sim_.geometry().mesh.blocks(ray.origin, ray.direction, ray.length, mask);
    for_each_platform(sim_, segment_bounds(ray.origin, to + lift()), [&](const MovingMesh& moving) {
      blocked = blocked ||
                (!contains(bounds_of(moving), ray.origin) &&
                 moving.mesh->blocks(ray.origin - moving.offset, ray.direction, ray.length, mask));
    });
    return blocked;
  }

  // Where a walker that is in the air will land.
  std::optional<Vec3> landing(const Motion& motion) const {
    if (motion.grounded != 0 || request_.params.movement.mode == MovementMode::fly)
      return std::nullopt;
    const Vec3 middle = motion.position + lift();
    const auto hit =
        sim_.geometry().mesh.raycast(middle, -unit_z, 4 * max_coordinate, body_.collision_mask);
    return hit ? std::optional(middle - vertical(hit->distance)) : std::nullopt;
  }

  // Null unless a crowd is being placed, when no place that was taken can come free.
  SpiralProgress* progress_round(Vec3 centre) const {
    const std::span<SpiralProgress> all = sim_.scratch.spirals;
    if (!sim_.scratch.is_placing_crowd || all.empty() || request_.crouched) return nullptr;
    const uint64_t key =
        combine(std::bit_cast<uint32_t>(centre.x), std::bit_cast<uint32_t>(centre.y));
    SpiralProgress& own = all[key % all.size()];
    if (own.params != &request_.params || own.centre != centre || own.velocity != request_.velocity)
      own = {&request_.params, centre, request_.velocity, 1};
    return &own;
  }

  // The first free place on a sunflower's spiral that is in plain sight of the wanted one, and
  // over the same floor.
  Place beside(const Motion& wanted, Clear sight) const {
    constexpr int tries = 8192;
    const std::optional<Vec3> below = landing(wanted);
    SpiralProgress* progress = sight == Clear::of_props ? progress_round(wanted.position) : nullptr;
    for (int i = progress != nullptr ? progress->next : 1; i < tries; ++i) {
      if (progress != nullptr) progress->next = i;
      const auto n = static_cast<float>(i);
      const Vec3 offset =
          forward_axis(sin_cos(137.5F * n)) * (1.3F * body_.radius * std::sqrt(n + 2));
      const Vec3 feet = wanted.position + offset;
      if (is_occupied(feet) || is_cut_off(wanted.position, feet, sight)) continue;
      if (below &&
          (is_cut_off(*below, *below + offset, Clear::of_platforms) || !floor_at(*below + offset)))
        continue;
      const Place place =
          eased(feet, wanted.grounded != 0 ? 0.5F * shape_.height : given_drop, Clear::of_props);
      if (is_found(place) && place.motion.grounded >= wanted.grounded &&
          !is_occupied(place.motion.position)) {
        return place;
      }
    }
    return {Refusal::no_room};
  }

  const SimView& sim_;
  const PlaceRequest& request_;
  const BodyParams& body_;
  Capsule shape_;
  Random random_;
  const Navmesh* navmesh_ = nullptr;  // these two are set by `find_navmesh`
  uint32_t play_component_ = 0;
};

}  // namespace

Place find_place(const SimView& sim, const PlaceRequest& request, Random random) {
  Placer placer(sim, request, random);
  switch (request.kind) {
    case PositionKind::random: return placer.at_random();
    case PositionKind::spawn: return placer.at_spawn_point();
    default: return placer.at_point(request.position, given_drop);
  }
}

CrowdPlacement::CrowdPlacement(const SimView& sim) : scratch_(sim.scratch) {
  std::ranges::fill(scratch_.spirals, SpiralProgress{});
  scratch_.team_without_spawns.reset();
  scratch_.is_placing_crowd = true;
}

Place find_pickup_place(const SimView& sim, Random random) {
  ActorParams params =
      sim.model.actors.empty() ? sim.model.profiles[sim.model.first_profile].params : sim.params(0);
  const Place place = find_place(sim, {params, no_slot, 0, PositionKind::random}, random);
  if (place.refusal != Refusal::no_room) return place;
  params.body.solid = false;
  return find_place(sim, {params, no_slot, 0, PositionKind::random}, random);
}

bool is_buried(const SimView& sim, Vec3 point, uint32_t mask) {
  bool buried = is_in_a_hull(sim.geometry().hulls, {{}, {point}}, mask);
  for_each_platform(sim, {point, point}, [&](const MovingMesh& moving) {
    buried = buried || is_in_a_hull(hulls_of(sim, moving), {{}, {point - moving.offset}}, mask);
  });
  return buried;
}

}  // namespace fpssim
