// What a bake is given.
#pragma once

#include "compiler/navbake/nav_zone.hpp"
#include "compiler/support/progress.hpp"

namespace fpssim {

struct BakeSettings {
  std::optional<float> cell_size;    // by default from the body's radius
  std::optional<float> cell_height;  // by default from the body's step height
  std::optional<Bounds> crop;
  std::optional<int32_t> max_cells;  // along one side
};

// Positions are relative to the level's origin.
struct BakeSource {
  std::span<const Triangle> triangles;
  std::span<const std::vector<Vec3>> hulls;  // convex, solid to this body: nothing walks inside
  Progress progress;
  std::span<const NavZone> zones;  // are left out of the mesh
};

}  // namespace fpssim
