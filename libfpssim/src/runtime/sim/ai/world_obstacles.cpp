
#include "runtime/sim/ai/world_obstacles.hpp"

#include "runtime/sim/ai/diving.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

// In metres, what routes leave between a body and a thing.
constexpr float solid_margin = 0.02F;
constexpr float hazard_margin = 0.1F;

// Whether it stands still, and has nowhere to go. One that only waits for a way to clear has.
bool will_not_move(const SimView& sim, uint32_t slot) {
  if (length_squared(sim.actor(slot).motion.velocity) > square(0.05F)) return false;
  if (sim.profile(slot).machine == nullptr) return true;
  const Route& route = sim.route(slot);
  return sim.brain(slot).begun != 0 && route.next == route.count && route.barred == 0;
}

}  // namespace

// The obstacles on one straight walk.
struct WorldObstacles::Listing {
  const WorldObstacles& owner;
  Vec3 from;
  Vec3 to;
  BoundedList<RouteObstacle>& list;
  const SimView& sim = owner.sim_;
  const Traveller& traveller = owner.traveller_;
  const BodyParams& body = traveller.params.body;
  float clearance = body.radius + solid_margin;
  // With room for the corners of outlines.
  Bounds box = grown(segment_bounds(from, to), {2 * clearance, 2 * clearance, unlimited});

  void add(const RouteObstacle& obstacle) const {
    if (list.size() < list.capacity()) list.push_back(obstacle);
  }

  void add_solid(RouteObstacle::Key key, const Outline& outline, const Bounds& bounds) const {
    const float step = step_limit(traveller.params.movement);
    add({key, outline, bounds.low.z - body.height + 0.01F, bounds.high.z - step - 0.01F, {}});
  }

  // Whether the walk leads right through a prop that has nowhere to go.
  bool is_wedged(uint32_t index) const {
    const Solid solid = prop_solid(sim, index);
    const Outline outline = Outline::of(solid, 0);
    const std::optional<Stretch> inside = outline.clip(from, to);
    // A walk that ends in it is judged by the next.
    if (!inside || inside->end == 1 || has_room_to_slide(sim, traveller, index, to - from))
      return false;
    // Somebody who has begun to push goes on, wherever the route turns afterwards.
    const Outline::Exit side = outline.exit_from(owner.start_);
    return -side.depth > 2 * body.radius ||
           !has_room_to_slide(sim, traveller, index, -side.direction);
  }

  void add_props() const {
    for_each_prop(sim, box, body.collision_mask, [&](uint32_t index) {
      const Solid solid = prop_solid(sim, index);
      const Outline outline = Outline::of(solid, clearance);
      if (outline.clip(from, to) && (!can_push(sim, traveller, index) || is_wedged(index)))
        add_solid({.object = index + 1}, outline, bounds_of(solid));
    });
  }

  void add_platform(const MovingMesh& moving) const {
    const auto index = static_cast<uint32_t>(sim.objects().platform_index(moving.owner.object));
    const auto add_part = [&](uint32_t part, const Outline& outline, const Bounds& bounds) {
      const std::optional<Stretch> inside = outline.clip(from, to);
      if (inside && !will_move_for(sim, traveller, index, from + (to - from) * inside->begin))
        add_solid({moving.owner.object, part}, outline, bounds);
    };
    const std::span<const Hull> hulls = hulls_of(sim, moving);
    for (uint32_t part = 0; part < hulls.size(); ++part) {
      const Bounds bounds = shifted(hulls[part].bounds, moving.offset);
      if ((hulls[part].layers & body.collision_mask) != 0 && overlaps(bounds, box))
        add_part(part, Outline::of(hulls[part].corners, moving.offset, clearance), bounds);
    }
    if (hulls.empty() &&
        (sim.objects().platforms[index].params.layers & body.collision_mask) != 0) {
      const Bounds bounds = bounds_of(moving);
      add_part(0, Outline::of(box_solid(centre(bounds), extent(bounds), {}), clearance), bounds);
    }
  }

  void add_actors() const {
    for (const uint32_t slot : actors_in(sim, box)) {
      const BodyParams& its = sim.params(slot).body;
      if (slot == traveller.slot || !its.solid || (its.layers & body.collision_mask) == 0 ||
          !will_not_move(sim, slot))
        continue;
      const Solid solid = capsule_solid(body_of(sim, slot));
      const Outline outline = Outline::of(solid, clearance);
      if (outline.clip(from, to) &&
          !contains(grown(bounds_of(solid), vertical(0.1F)), owner.start_) &&
          !contains(grown(bounds_of(solid), clearance), owner.goal_))
        add_solid({.actor = sim.actor(slot).id}, outline, bounds_of(solid));
    }
  }

  void add_hazards() const {
    const float reach = body.radius + hazard_margin;
    for (const uint32_t index : zones_near(sim, grown(box, hazard_margin))) {
      const ZoneSpec& zone = sim.objects().zones[index];
      const Vec3 position = zone_position(sim, zone);
      const Bounds bounds = shifted(zone.bounds, position);
      const std::optional<Harm> harm = owner.unbaked_harm(zone);
      if (!harm || !overlaps(grown(bounds, hazard_margin), box)) continue;
      const Outline outline = zone.corners.empty()
                                  ? Outline::of(shifted(zone.solid, position), reach)
                                  : Outline::of(zone.corners, position, reach);
      if (outline.clip(from, to))
        add({{.object = zone.id}, outline, bounds.low.z - body.height, bounds.high.z, harm});
    }
  }

  void add_water() const {
    if (!feels_media(traveller.params) || traveller.params.health.drowning_damage <= 0) return;
    for (const uint32_t index : zones_near(sim, box)) {
      const ZoneSpec& zone = sim.objects().zones[index];
      if (zone.params.kind != ZoneKind::water || !sim.is_enabled(zone) ||
          !notices(zone.params, traveller.team, body.layers) ||
          !overlaps(shifted(zone.bounds, zone_position(sim, zone)), box))
        continue;
      const RouteObstacle water = airless_obstacle(sim, traveller, zone, owner.goal_);
      if (water.outline.clip(from, to)) add(water);
    }
  }
};

// Nothing for a zone that the navmesh leaves out.
std::optional<Harm> WorldObstacles::unbaked_harm(const ZoneSpec& zone) const {
  const bool is_as_baked =
      zone.start == ObjectStatus::enabled && zone_position(sim_, zone) == sim_.local(zone.position);
  if (is_as_baked &&
      is_lethal(zone.params, traveller_.profile.params.health.max, sim_.model.tick_rate))
    return std::nullopt;
  return harm_of(sim_, traveller_, zone);
}

bool WorldObstacles::has_obstacles() const {
  return actors_ == WithActors::yes || !sim_.model.objects.props.empty() ||
         !sim_.objects().platforms.empty() || sim_.objects().has_media ||
         std::ranges::any_of(sim_.objects().zones,
                             [&](const ZoneSpec& zone) { return unbaked_harm(zone).has_value(); });
}

void WorldObstacles::list_obstacles(Vec3 from, Vec3 to, BoundedList<RouteObstacle>& list) const {
  const Listing listing{*this, from, to, list};
  listing.add_hazards();
  listing.add_water();
  if (!traveller_.params.body.solid) return;
  listing.add_props();
  for_each_platform(sim_, listing.box,
                    [&](const MovingMesh& moving) { listing.add_platform(moving); });
  if (actors_ == WithActors::yes) listing.add_actors();
}

bool WorldObstacles::can_take(const Link& link) const {
  if (is_through_medium(link.kind)) return can_pass_through(sim_, traveller_, link);
  return link.kind != LinkKind::lift ||
         (link.platform < sim_.objects().platforms.size() &&
          sim_.is_enabled(sim_.objects().platforms[link.platform]) &&
          (will_move_for(sim_, traveller_, link.platform, link.via) ||
           will_move_for(sim_, traveller_, link.platform, link.start)));
}

}  // namespace fpssim
