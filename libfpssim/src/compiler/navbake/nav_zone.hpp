// A zone that does something to a body, which routes must therefore not enter by accident.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "runtime/geometry/hull.hpp"

namespace fpssim {

struct NavZone {
  enum class Kind : uint8_t { forbidden, launch, teleport };

  struct Exit {
    Vec3 position;
    std::optional<Vec3> heading;  // none keeps the body's
  };

  Kind kind = Kind::forbidden;
  Vec3 position;  // the shape is relative to this
  std::vector<Vec3> corners;
  Solid solid;
  Bounds bounds;                 // relative to the level's origin
  Vec3 effect;                   // a launch's velocity
  std::vector<Exit> exits = {};  // of a teleporter
  float exit_speed = 0;          // m/s

  // Anywhere on the move that brought it there.
  bool touches(const Solid& body, Vec3 moved = {}) const {
    if (!overlaps(grown(bounds, 0.001F), swept(bounds_of(body), -moved))) return false;
    const std::array path{Vec3{}, -moved};
    return overlaps(Convex{corners, solid}, {path, shifted(body, -position)});
  }
};

}  // namespace fpssim
