// Choosing the cells that a level is sampled on.
#pragma once

#include <string>

#include "compiler/navbake/bake_source.hpp"
#include "runtime/navigation/nav_body.hpp"

namespace fpssim {

struct BakeGrid {
  Vec3 origin;
  float cell_size = 0;
  float cell_height = 0;
  int columns = 0;  // along x
  int rows = 0;     // along y
  int levels = 0;   // along z

  // The low corner of a cell, which may lie outside the grid.
  Vec3 corner(int x, int y, int z) const {
    return {static_cast<float>(origin.x + double{cell_size} * x),
            static_cast<float>(origin.y + double{cell_size} * y),
            static_cast<float>(origin.z + double{cell_height} * z)};
  }
};

// The nearest of `count` cells to an offset from the grid's origin.
inline int cell_of(float offset, float step, int count) {
  return static_cast<int>(clamp(offset / step, 0, static_cast<float>(count - 1)));
}

inline bool blocks(const Triangle& triangle, const NavBody& body) {
  return (triangle.layers & body.collision_mask) != 0;
}

// The least height of a unit normal that the body walks on.
float least_floor_normal(const NavBody& body);

inline bool is_floor(const Triangle& triangle, float least_normal) {
  return std::abs(triangle.normal.z) >= least_normal;
}

// Throws the error for a bake that is over a budget. `excess` follows "the navmesh would".
[[noreturn]] void refuse_navmesh(const std::string& excess);

// The cells that hold every floor. Nothing if there is none.
std::optional<BakeGrid> plan_grid(const BakeSource& source, const NavBody& body,
                                  const BakeSettings& settings, std::vector<std::string>& notes);

}  // namespace fpssim
