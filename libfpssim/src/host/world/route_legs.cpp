
#include "host/world/route_legs.hpp"

#include <algorithm>

#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/media_queries.hpp"

namespace fpssim {
namespace {

const Link* link_between(const Navmesh& navmesh, Vec3 from, Vec3 to) {
  const LinkTable& table = navmesh.links;
  const Link* found = nullptr;
  navmesh.detour.for_polygons_near(navmesh.to_cells(from), 1, [&](uint32_t polygon) {
    for (uint32_t i = table.first_from[polygon]; i != no_link; i = table.next[i - 1]) {
      if (table.at(i).start == from && table.at(i).end == to) found = &table.at(i);
    }
  });
  return found;
}

// A door is a platform that is in the way where it starts, whether or not it is open now. A walk
// along the seam of a double door counts too.
bool passes_a_door(const SimView& sim, const NavBody& body, Vec3 from, Vec3 to) {
  const Vec3 side = normalized(cross(unit_z, to - from)) * (0.5F * body.radius);
  return std::ranges::any_of(sim.objects().platforms, [&](const PlatformSpec& platform) {
    const auto blocks = [&](Vec3 offset) {
      const Vec3 shift = offset + vertical(0.5F * body.height) - sim.local(platform.position);
      const Ray ray = ray_between(from + shift, to + shift);
      return platform.mesh.blocks(ray.origin, ray.direction, ray.length, body.collision_mask);
    };
    return blocks(side) || blocks(-side);
  });
}

// Whether the middle of a walk leads along the bottom of water that is deep enough to swim in.
bool is_under_water(const SimView& sim, const Navmesh& navmesh, Vec3 from, Vec3 to) {
  if (!sim.objects().has_media) return false;
  const std::optional<NavPoint> spot = navmesh.locate(navmesh.to_cells((from + to) * 0.5F));
  if (!spot) return false;
  const Profile& profile = sim.model.profiles[sim.model.first_profile];
  const Vec3 waist =
      navmesh.on_floor(navmesh.from_cells(spot->point)) + vertical(0.45F * navmesh.body.height);
  return water_surface(media_in(sim, profile.params, profile.team, {waist, waist}), waist)
      .has_value();
}

}  // namespace

fps_leg_kind leg_kind(const SimView& sim, const Navmesh& navmesh, Vec3 from, Vec3 to) {
  if (const Link* link = link_between(navmesh, from, to)) {
    switch (link->kind) {
      case LinkKind::jump: return FPS_LEG_JUMP;
      case LinkKind::launch: return FPS_LEG_LAUNCH;
      case LinkKind::teleport: return FPS_LEG_TELEPORT;
      case LinkKind::lift: return FPS_LEG_LIFT;
      case LinkKind::ladder: return FPS_LEG_LADDER;
      case LinkKind::swim: return FPS_LEG_SWIM;
      case LinkKind::walk:
        if (from.z - to.z > navmesh.body.max_step_height) return FPS_LEG_DROP;
    }
  }
  if (passes_a_door(sim, navmesh.body, from, to)) return FPS_LEG_DOOR;
  return is_under_water(sim, navmesh, from, to) ? FPS_LEG_SWIM : FPS_LEG_WALK;
}

}  // namespace fpssim
