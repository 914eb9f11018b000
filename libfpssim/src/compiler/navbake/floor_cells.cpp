
#include "compiler/navbake/floor_cells.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "compiler/navbake/voxels.hpp"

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
    Heartbeat::count(cells.width / 16);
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

// Whether a cell adjoins one that the body fits in, and has no open floor near it.
bool lines_a_narrow_way(const std::vector<Neighbours>& links, const std::vector<int>& clearance,
                        int index, int ample) {
  bool adjoins = false;
  bool is_narrow = true;
  for_cells_round(links, index, [&](int other, int distance) {
    adjoins = adjoins || (distance == 2 && clearance[other] >= ample);
    is_narrow = is_narrow && clearance[other] < ample + 2;
  });
  return adjoins && is_narrow;
}

// Recast's erosion keeps a cell only if the body fits all over it, which shuts doors that run
// aslant of the grid. Here, where there is no wider way, it is enough to fit at the cell's middle.
void erode(rcCompactHeightfield& cells, const std::vector<Neighbours>& links, float radius) {
  const int ample = std::max(static_cast<int>(std::ceil(2 * radius / cells.cs)), 2);
  const std::vector<int> clearance = clearances(links, ample + 2);
  for (int i = 0; i < cells.spanCount; ++i) {
    if (clearance[i] >= ample) continue;
    if (clearance[i] == ample - 1 && lines_a_narrow_way(links, clearance, i, ample)) continue;
    cells.areas[i] = RC_NULL_AREA;
  }
}

// Removes the cells from which the body would touch the zone, or might after straying a little.
void carve(rcCompactHeightfield& cells, const NavZone& zone, const NavBody& body,
           const BakeGrid& grid) {
  const float radius = body.radius + 1.5F * grid.cell_size;
  const Bounds box = shifted(grown(zone.bounds, radius), -grid.origin);
  const Vec3 size = grid.corner(grid.columns, grid.rows, grid.levels) - grid.origin;
  if (!overlaps(box, {{}, size})) return;
  const auto cell = [&](float offset, int count) { return cell_of(offset, grid.cell_size, count); };
  for (int y = cell(box.low.y, cells.height); y <= cell(box.high.y, cells.height); ++y) {
    Heartbeat::count(cells.width);
    for (int x = cell(box.low.x, cells.width); x <= cell(box.high.x, cells.width); ++x) {
      const rcCompactCell column = cells.cells[x + y * cells.width];
      for (int i = column.index; i < column.index + column.count; ++i) {
        if (cells.areas[i] == RC_NULL_AREA) continue;
        // A floor is recorded up to two steps above where it is.
        const Vec3 feet = grid.origin + Vec3{x + 0.5F, y + 0.5F} * grid.cell_size +
                          vertical(static_cast<float>(cells.spans[i].y - 2) * grid.cell_height);
        if (zone.touches(cylinder_solid(feet + vertical(0.5F * body.height), radius, body.height)))
          cells.areas[i] = RC_NULL_AREA;
      }
    }
  }
}

// Removes the floors of other tiles, and returns whether any of them joins one that stays.
bool keep_owned(rcCompactHeightfield& cells, const std::vector<Neighbours>& links,
                const OwnedHeights& owned) {
  const auto is_owned = [&](int i) {
    return cells.spans[i].y >= owned.low && cells.spans[i].y < owned.high;
  };
  bool is_cut = false;
  for (int i = 0; i < cells.spanCount; ++i) {
    if (cells.areas[i] == RC_NULL_AREA || is_owned(i)) continue;
    cells.areas[i] = RC_NULL_AREA;
    for (const int other : links[i])
      is_cut = is_cut || (other != none && is_owned(other) && cells.areas[other] != RC_NULL_AREA);
  }
  return is_cut;
}

}  // namespace

int steepest_rise(const NavBody& body, const BakeGrid& grid) {
  return allowed_rises(body, grid).back();
}

FloorCells build_floor_cells(rcContext& context, rcHeightfield& voxels, const BakeSource& source,
                             const NavBody& body, const BakeGrid& grid, const OwnedHeights& owned,
                             rcCompactHeightfield& cells) {
  if (rcGetHeightFieldSpanCount(&context, voxels) == 0) return {};
  const Rises rises = allowed_rises(body, grid);
  if (!rcBuildCompactHeightfield(&context, headroom_steps(body, grid), rises.back(), voxels,
                                 cells)) {
    throw std::bad_alloc();
  }
  const std::vector<Neighbours> links = link_cells(cells, rises);
  erode(cells, links, body.radius);
  for (const NavZone& zone : source.zones) carve(cells, zone, body, grid);

  FloorCells floors{.footings = std::vector<FloorFacing>(cells.spanCount),
                    .is_cut = keep_owned(cells, links, owned)};
  // No region crosses from one area to another, so bands keep a polygon near its floor.
  const int band = std::max(static_cast<int>(band_height(body, grid) / grid.cell_height), 1);
  for (int i = 0; i < cells.spanCount; ++i) {
    if (cells.areas[i] == RC_NULL_AREA) continue;
    floors.footings[i] = Surface::from_area(cells.areas[i]).facing;
    floors.is_empty = false;
    cells.areas[i] = 1 + (cells.spans[i].y + owned.offset) / band % RC_WALKABLE_AREA;
  }
  return floors;
}

}  // namespace fpssim
