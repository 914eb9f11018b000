// What the search for links needs to know of a level and a body.
#pragma once

#include "compiler/navbake/nav_zone.hpp"
#include "compiler/support/progress.hpp"
#include "runtime/geometry/triangle_mesh.hpp"
#include "runtime/motion/media.hpp"
#include "runtime/navigation/nav_body.hpp"

namespace fpssim {

// A platform that a body fits on.
struct NavLift {
  // What sends it on a round: nothing, somebody on it, or somebody within `trigger_space`.
  enum class Trigger : uint8_t { none, rider, space };

  uint32_t platform = 0;
  Bounds deck;                  // its top, where it starts
  std::span<const Vec3> stops;  // offsets from there, beginning with zero
  bool is_loop = false;
  Trigger trigger = Trigger::none;
  Bounds trigger_space;
  float speed = 0;    // m/s
  float wait = 0;     // seconds at each stop
  float seconds = 0;  // from the first stop to the last
};

struct LinkSource {
  const TriangleMesh& level;
  float slop = 0;
  const ActorParams& params;
  Gait gait;
  std::span<const NavZone> zones;
  std::span<const NavLift> lifts;
  Media media;
  float breath = 0;  // s
  Progress progress;
};

}  // namespace fpssim
