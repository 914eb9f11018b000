#include "navigation/floor_cells.hpp"

#include <algorithm>
#include <array>
#include <new>

namespace fpssim {
namespace {

constexpr int none = -1;
using Neighbours = std::array<int, 4>;

// The most that a floor may differ from the next cell's, for each grade. A slope can rise further
// in one cell than the body steps, when it steps low or the cells are wide.
using Rises = std::array<int, Surface::max_grade + 1>;

Rises allowed_rises(const NavBody& body, const BakeGrid& grid) {
  Rises rises{climb_steps(body, grid)};
  for (int grade = 1; grade <= Surface::max_grade; ++grade) {
    const float rise = grid.cell_size * grade / Surface::grades_per_unit;
    rises[grade] = std::max(rises[0], static_cast<int>(rise / grid.cell_height) + 1);
  }
  return rises;
}

// Cuts the link if it is too high a step.
int neighbour_of(rcCompactHeightfield& cells, int x, int y, int index, int direction,
                 const Rises& rises) {
  rcCompactSpan& span = cells.spans[index];
  const int layer = rcGetCon(span, direction);
  if (layer == RC_NOT_CONNECTED) return none;
  const int column =
      x + rcGetDirOffsetX(direction) + (y + rcGetDirOffsetY(direction)) * cells.width;
  const int other = cells.cells[column].index + layer;
  const int grade = Surface::from_area(std::max(cells.areas[index], cells.areas[other])).grade;
  if (std::abs(cells.spans[other].y - span.y) <= rises[grade]) return other;
  rcSetCon(span, direction, RC_NOT_CONNECTED);
  return none;
}

std::vector<Neighbours> link_cells(rcCompactHeightfield& cells, const Rises& rises) {
  std::vector<Neighbours> links(cells.spanCount);
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const rcCompactCell column = cells.cells[x + y * cells.width];
      for (int i = column.index; i < column.index + column.count; ++i) {
        for (int way = 0; way < 4; ++way) links[i][way] = neighbour_of(cells, x, y, i, way, rises);
      }
    }
  }
  return links;
}

// Calls `visit` with each of the eight cells round one, and its distance in half cells.
template <class Visit>
void for_cells_round(const std::vector<Neighbours>& links, int index, const Visit& visit) {
  for (int way = 0; way < 4; ++way) {
    const int side = links[index][way];
    if (side == none) continue;
    visit(side, 2);
    if (const int corner = links[side][(way + 1) % 4]; corner != none) visit(corner, 3);
  }
}

// In half cells from the nearest cell that borders a wall or a drop, up to `limit`.
std::vector<int> clearances(const std::vector<Neighbours>& links, int limit) {
  std::vector<int> clearance(links.size(), limit);
  std::vector<int> queue;
  for (int i = 0; i < std::ssize(links); ++i) {
    if (std::ranges::find(links[i], none) == links[i].end()) continue;
    clearance[i] = 0;
    queue.push_back(i);
  }
  for (size_t next = 0; next < queue.size(); ++next) {
    const int from = queue[next];
    for_cells_round(links, from, [&](int other, int distance) {
      if (clearance[from] + distance >= clearance[other]) return;
      clearance[other] = clearance[from] + distance;
      queue.push_back(other);
    });
  }
  return clearance;
}

// Recast's erosion keeps a cell only if the body fits all over it, which shuts doors that run
// aslant of the grid. Here, where there is no wider way, it is enough to fit at the cell's middle.
void erode(rcCompactHeightfield& cells, const std::vector<Neighbours>& links, float radius) {
  const int ample = std::max(static_cast<int>(std::ceil(2 * radius / cells.cs)), 2);
  const int open = ample + 2;
  const std::vector<int> clearance = clearances(links, open);
  for (int i = 0; i < cells.spanCount; ++i) {
    if (clearance[i] >= ample) continue;
    bool kept = clearance[i] == ample - 1;
    if (kept) {
      for_cells_round(links, i, [&](int other, int /*distance*/) {
        if (clearance[other] == open) kept = false;
      });
    }
    if (!kept) cells.areas[i] = RC_NULL_AREA;
  }
}

}  // namespace

std::vector<Footing> build_floor_cells(rcContext& context, rcHeightfield& voxels,
                                       const NavBody& body, const BakeGrid& grid,
                                       rcCompactHeightfield& cells) {
  const Rises rises = allowed_rises(body, grid);
  if (!rcBuildCompactHeightfield(&context, headroom_steps(body, grid), rises.back(), voxels,
                                 cells)) {
    throw std::bad_alloc();
  }
  erode(cells, link_cells(cells, rises), body.radius);

  // Bands only a cell or two wide would break a slope into slivers.
  const float band_height = max(height_band(body), 3 * grid.cell_size);
  const int band = std::max(static_cast<int>(band_height / grid.cell_height), 1);
  std::vector<Footing> footings(cells.spanCount);
  for (int i = 0; i < cells.spanCount; ++i) {
    if (cells.areas[i] == RC_NULL_AREA) continue;
    footings[i] = Surface::from_area(cells.areas[i]).footing;
    cells.areas[i] = 1 + cells.spans[i].y / band % RC_WALKABLE_AREA;
  }
  return footings;
}

}  // namespace fpssim
