// The last part of a bake: the drops, jumps, launches, teleports and lifts that a body can take.
#pragma once

#include "compiler/navbake/nav_zone.hpp"
#include "compiler/support/progress.hpp"
#include "runtime/geometry/triangle_mesh.hpp"
#include "runtime/navigation/navmesh.hpp"
#include "runtime/schema/actor_params.hpp"

namespace fpssim {

// A platform's journey between two of its stops.
struct NavLift {
  uint32_t platform = 0;
  Bounds deck;  // the top, on boarding
  Vec3 offset;  // of the platform then
  Vec3 ride;
  float seconds = 0;  // at most, with the wait for it to come
};

struct LinkSource {
  const TriangleMesh& level;
  float slop = 0;
  const ActorParams& params;
  Gait gait;
  std::span<const NavZone> zones;
  std::span<const NavLift> lifts;
  Progress progress;
};

// The navmesh's own links are ignored.
std::vector<Link> find_links(const Navmesh& navmesh, const LinkSource& source);

}  // namespace fpssim
