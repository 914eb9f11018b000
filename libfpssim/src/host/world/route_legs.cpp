
#include "host/world/route_legs.hpp"

#include <algorithm>

#include "runtime/sim/space/cover.hpp"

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

}  // namespace

fps_leg_kind leg_kind(const SimView& sim, const Navmesh& navmesh, Vec3 from, Vec3 to) {
  if (const Link* link = link_between(navmesh, from, to)) {
    switch (link->kind) {
      case LinkKind::jump: return FPS_LEG_JUMP;
      case LinkKind::launch: return FPS_LEG_LAUNCH;
      case LinkKind::teleport: return FPS_LEG_TELEPORT;
      case LinkKind::lift: return FPS_LEG_LIFT;
      case LinkKind::walk:
        if (from.z - to.z > navmesh.body.max_step_height) return FPS_LEG_DROP;
    }
  }
  return passes_a_door(sim, navmesh.body, from, to) ? FPS_LEG_DOOR : FPS_LEG_WALK;
}

}  // namespace fpssim
