#include "sim/placement.hpp"

#include "geometry/hull.hpp"
#include "motion/controller.hpp"
#include "sim/objects.hpp"
#include "sim/obstacles.hpp"
#include "sim/shapes.hpp"
#include "sim/trace.hpp"

namespace fpssim {
namespace {

// A body given just above the floor starts on it.
constexpr float given_drop = 0.005F;

class Placer {
 public:
  Placer(const Sim& sim, const PlaceRequest& request)
      : sim_(sim),
        request_(request),
        body_(request.params.body),
        shape_{{}, body_.radius, body_height(body_, request.crouched)} {}

  // Eased out of the level, and moved aside if somebody is already there.
  Place given(Vec3 position, float drop) const {
    Place place = in_level(position, drop);
    if (place.refusal != Refusal::none || !is_occupied(place.motion.position)) return place;
    if (Motion eased = place.motion; settle(eased, 0.5F * body_.radius, drop, WithActors::yes)) {
      return {Refusal::none, eased};
    }
    return beside(place.motion);
  }

  Place at_random(Random& random) const {
    constexpr int tries = 64;
    const Navmesh* navmesh = sim_.level().navmesh_for(nav_body(request_.params));
    if (navmesh == nullptr || navmesh->polygon_count() == 0) return {Refusal::no_navmesh};
    const std::optional<Vec3> anchor = playable_point(random);
    Place crowded{Refusal::no_room};
    for (int i = 0; i < tries; ++i) {
      std::optional<Vec3> point =
          anchor && i < tries / 2 ? navmesh->random_point(random, *anchor) : std::nullopt;
      if (!point) point = navmesh->random_point(random);
      const std::optional<Vec3> floor = point ? floor_at(*point) : std::nullopt;
      if (!floor) continue;
      Place place = in_level(*floor, body_.radius);
      if (place.refusal != Refusal::none) continue;
      place.yaw = random.between(-180, 180);
      if (!is_occupied(place.motion.position)) return place;
      crowded = place;
    }
    return crowded.refusal == Refusal::none ? beside(crowded.motion) : crowded;
  }

  // A free one of its team's, or else any free one, or else beside one. A point that has no room
  // for this body is passed over.
  Place at_spawn_point(Random& random) const {
    constexpr int most_tries = 16;
    const uint64_t order = random.bits();
    Place place{Refusal::no_spawn_point};
    uint64_t rank = UINT64_MAX;
    for (int i = 0; i < most_tries && place.refusal != Refusal::none; ++i) {
      const Spawn* spawn = best_spawn_below(rank, order);
      if (spawn == nullptr) break;
      place = given(spawn->position, 0.5F * body_.height);
      place.yaw = spawn->yaw;
    }
    return place;
  }

 private:
  // Lowers `rank` to that of the point that it finds.
  const Spawn* best_spawn_below(uint64_t& rank, uint64_t order) const {
    const std::vector<Spawn>& spawns = sim_.geometry().spawns;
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

  std::optional<Vec3> playable_point(Random& random) const {
    const std::vector<Spawn>& spawns = sim_.geometry().spawns;
    if (!spawns.empty()) return spawns[random.below(static_cast<uint32_t>(spawns.size()))].position;
    return sim_.model.anchor ? std::optional(sim_.local(*sim_.model.anchor)) : std::nullopt;
  }

  std::optional<Vec3> floor_at(Vec3 point) const {
    const Vec3 above = point + vertical(0.6F * shape_.height);
    const auto hit =
        sim_.geometry().mesh.raycast(above, -unit_z, 1.6F * shape_.height, body_.collision_mask);
    return hit ? std::optional(above - vertical(hit->distance)) : std::nullopt;
  }

  bool settle(Motion& motion, float limit, float drop, WithActors with_actors) const {
    const Bounds room = grown(bounds_of(shape_.at(motion.position)), limit + drop + body_.radius);
    return settle_body(request_.params, motion, limit, drop,
                       obstacles_for(sim_, request_.slot, room, with_actors), sim_.scratch.motion);
  }

  Place in_level(Vec3 position, float drop) const {
    Place place{
        Refusal::none,
        {.position = position, .velocity = request_.velocity, .crouched = request_.crouched}};
    if (body_.solid &&
        is_buried(sim_, position + vertical(0.5F * shape_.height), body_.collision_mask))
      return {Refusal::buried};
    if (!settle(place.motion, 1.05F * body_.radius + 0.02F, drop, WithActors::no))
      return {Refusal::no_room};
    return place;
  }

  bool is_occupied(Vec3 feet) const {
    if (!body_.solid) return false;
    bool occupied = false;
    const Capsule body = shape_.at(feet);
    sim_.for_each_near(bounds_of(body), [&](uint32_t other) {
      const BodyParams& its = sim_.params(other).body;
      if (occupied || other == request_.slot || !its.solid ||
          (its.layers & body_.collision_mask) == 0)
        return;
      occupied = separation(body, capsule_solid(body_of(sim_, other))).gap < -sim_.geometry().slop;
    });
    return occupied;
  }

  // The first free place on a sunflower's spiral that is in plain sight of the wanted one.
  Place beside(const Motion& wanted) const {
    constexpr int tries = 8192;
    const Vec3 lift = vertical(0.5F * shape_.height);
    for (int i = 1; i < tries; ++i) {
      const auto n = static_cast<float>(i);
      const Vec3 feet = wanted.position + forward_axis(sin_cos(137.5F * n)) *
                                              (1.3F * body_.radius * std::sqrt(n + 2));
      if (is_occupied(feet) || is_obstructed(sim_, ray_between(wanted.position + lift, feet + lift),
                                             body_.collision_mask))
        continue;
      const Place place = in_level(feet, wanted.grounded != 0 ? 0.5F * shape_.height : given_drop);
      if (place.refusal == Refusal::none && place.motion.grounded >= wanted.grounded &&
          !is_occupied(place.motion.position)) {
        return place;
      }
    }
    return {Refusal::no_room};
  }

  const Sim& sim_;
  const PlaceRequest& request_;
  const BodyParams& body_;
  Capsule shape_;
};

}  // namespace

Place find_place(const Sim& sim, const PlaceRequest& request, Random random) {
  const Placer placer(sim, request);
  switch (request.kind) {
    case PositionKind::random: return placer.at_random(random);
    case PositionKind::spawn: return placer.at_spawn_point(random);
    default: return placer.given(request.position, given_drop);
  }
}

bool is_buried(const Sim& sim, Vec3 point, uint32_t mask) {
  bool buried = is_in_a_hull(sim.geometry().hulls, {{}, {point}}, mask);
  for_each_platform(sim, {point, point}, [&](const MovingMesh& moving) {
    buried = buried || is_in_a_hull(hulls_of(sim, moving), {{}, {point - moving.offset}}, mask);
  });
  return buried;
}

void put_actor(const Sim& sim, uint32_t slot, const Motion& motion) {
  sim.actor(slot).motion = motion;
  sim.scratch.grid.put(slot, motion.position);
  for (Route& route : sim.state.rows_of<Route>(slot)) route = {};
}

const char* describe(Refusal refusal) {
  switch (refusal) {
    case Refusal::buried: return "that position is buried in a solid part of the level";
    case Refusal::no_navmesh: return "a random position needs a navmesh with room for its body";
    case Refusal::no_spawn_point: return "the level has no spawn points";
    default: return "there is no room for its body there";
  }
}

}  // namespace fpssim
