// What the search for links needs to know of a level and a body.
#pragma once

#include "compiler/navbake/nav_zone.hpp"
#include "compiler/support/progress.hpp"
#include "runtime/geometry/triangle_mesh.hpp"
#include "runtime/navigation/nav_body.hpp"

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

}  // namespace fpssim
