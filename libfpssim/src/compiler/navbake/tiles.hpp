// Dividing a level into tiles, so that a bake samples its detail and not its empty area.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "compiler/navbake/bake_grid.hpp"
#include "compiler/navbake/hull_planes.hpp"

namespace fpssim {

struct BakeTile {
  // The cells of the level's grid whose floors it has, along x, y and z.
  std::array<int, 3> first{};
  std::array<int, 3> size{};
  // Nothing in or near it changes along that axis, so a thin slice stands for all.
  std::array<bool, 2> is_uniform{};
  // It is open ground that lies close to this plane, and needs no cells at all.
  std::optional<Plane> ground;
  // The indices of those in or near it.
  std::vector<uint32_t> triangles;
  std::vector<uint32_t> hulls;

  // Recast drops a region of one cell, so a slice has two.
  int samples(int axis) const { return is_uniform[axis] ? std::min(size[axis], 2) : size[axis]; }
};

// How far a tile's samples reach past it. What lies farther off cannot change its floors.
struct TileMargins {
  TileMargins(const NavBody& body, const BakeGrid& grid);

  int side = 0;   // cells
  int below = 0;  // height steps
  int above = 0;
  int tallest = 0;  // the steps that are left for the tile itself
};

// The tiles that have a floor, neighbours near each other. Refuses a level with too much to sample.
std::vector<BakeTile> plan_tiles(const BakeSource& source, const NavBody& body,
                                 const BakeGrid& grid);

}  // namespace fpssim
