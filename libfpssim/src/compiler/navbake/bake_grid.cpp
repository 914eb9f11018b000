
#include "compiler/navbake/bake_grid.hpp"

#include <algorithm>

#include "compiler/navbake/polygon_mesh.hpp"
#include "compiler/support/text.hpp"
#include "runtime/math/functions.hpp"

namespace fpssim {
namespace {

// Past this many cells a side, Detour's products are no longer exact.
constexpr int max_exact_cells = 2010;
// Recast numbers its floor cells in 24 bits.
constexpr int max_cells_a_side = 4000;
// Recast keeps the room above a floor in 8 bits.
constexpr float max_headroom_steps = 250;
// An odd fraction of a cell, so that walls at round coordinates do not lie between two cells and
// fill both.
constexpr float margin = 1.37F;
constexpr int spare_cells = 4;

std::string metres(float value) { return number_text(std::round(value * 1000.0) / 1000) + " m"; }

float widest(const Bounds& bounds) { return max(extent(bounds).x, extent(bounds).y); }

Bounds common_part(const Bounds& a, const Bounds& b) {
  return {max(a.low, b.low), min(a.high, b.high)};
}

bool is_floor(const Triangle& triangle, const NavBody& body, float least_normal) {
  return blocks(triangle, body) && std::abs(triangle.normal.z) >= least_normal;
}

// Of the floors that are within `window`; empty if there are none.
Bounds floor_bounds(const BakeSource& source, const NavBody& body, const Bounds& window) {
  const float least_normal = least_floor_normal(body);
  Bounds bounds;
  for (const Triangle& triangle : source.triangles) {
    if (is_floor(triangle, body, least_normal) && overlaps(bounds_of(triangle), window)) {
      bounds = merged(bounds, common_part(bounds_of(triangle), window));
    }
  }
  return bounds;
}

// What a crop must keep: the spawns, or else the place where the floors have the most detail.
Bounds focus_of(const BakeSource& source, const NavBody& body, const Bounds& floors) {
  Bounds focus;
  for (const Vec3 spawn : source.spawns) {
    focus = merged(focus, min(max(spawn, floors.low), floors.high));
  }
  if (!source.spawns.empty()) return focus;
  const float least_normal = least_floor_normal(body);
  std::array<std::vector<float>, 3> centres;
  for (const Triangle& triangle : source.triangles) {
    if (!is_floor(triangle, body, least_normal) || !overlaps(bounds_of(triangle), floors)) continue;
    const Vec3 point = centre(common_part(bounds_of(triangle), floors));
    for (int axis = 0; axis < 3; ++axis) centres[axis].push_back(point[axis]);
  }
  const auto median = [](std::vector<float>& values) {
    std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
    return values[values.size() / 2];
  };
  return merged(focus, Vec3{median(centres[0]), median(centres[1]), median(centres[2])});
}

// Coarsens as far as `coarsest` if everything then fits. Otherwise a crop follows anyway, and only
// the focus has to fit, with some room round it.
float fitted_step(float wanted, float coarsest, float whole, float focus, int count) {
  if (whole / count <= coarsest) return max(wanted, whole / count);
  return max(wanted, min(whole, 1.25F * focus) / count);
}

Bounds window_round(Vec3 middle, Vec3 size, const Bounds& within) {
  const Vec3 low = max(min(middle - size / 2, within.high - size), within.low);
  return {low, low + size};
}

float least_cell_height(const NavBody& body, float cell_size) {
  const float slope_rise = cell_size * min(1 / max(least_floor_normal(body), 0.01F), 5);
  return (body.height + max(body.max_step_height, slope_rise)) / max_headroom_steps;
}

BakeGrid grid_over(const Bounds& floors, const NavBody& body, float cell_size, float cell_height) {
  const auto count = [](float size, float step) {
    return static_cast<int>(size / step) + spare_cells - 1;
  };
  const Vec3 size = extent(floors);
  return {floors.low - Vec3{cell_size, cell_size, cell_height} * margin,
          cell_size,
          cell_height,
          count(size.x, cell_size),
          count(size.y, cell_size),
          std::min(count(size.z + body.height, cell_height), max_height_steps)};
}

std::string crop_note(const Bounds& kept, bool has_spawns) {
  const Vec3 size = extent(kept);
  return "the level is too large for one navmesh, which covers only " + metres(size.x) + " by " +
         metres(size.y) + " by " + metres(size.z) + " round " +
         (has_spawns ? "the spawn points" : "its most detailed part");
}

}  // namespace

float least_floor_normal(const NavBody& body) {
  // A ramp built at exactly the limit counts, and a wall never does.
  return max(sin_cos(body.max_slope_angle).cos - 1e-6F, 1e-3F);
}

std::optional<BakeGrid> plan_grid(const BakeSource& source, const NavBody& body,
                                  const BakeSettings& settings, std::vector<std::string>& notes) {
  const Bounds everywhere{splat(-unlimited), splat(unlimited)};
  const Bounds floors = floor_bounds(source, body, settings.crop.value_or(everywhere));
  if (floors == Bounds{}) return std::nullopt;
  const Bounds focus = focus_of(source, body, floors);

  const int cells = std::clamp(settings.max_cells, 2 * spare_cells, max_cells_a_side) - spare_cells;
  const float wanted_size = max(settings.cell_size.value_or(body.radius / 2), 1e-3F);
  const float cell_size = fitted_step(wanted_size, settings.cell_size.value_or(body.radius),
                                      widest(floors), widest(focus), cells);

  // Fine enough to tell a ledge that is a thirtieth too high from one that can be climbed.
  const float wanted_height = max(settings.cell_height.value_or(body.max_step_height / 32),
                                  least_cell_height(body, cell_size));
  constexpr int levels = max_height_steps - static_cast<int>(max_headroom_steps) - spare_cells;
  const float cell_height =
      fitted_step(wanted_height, settings.cell_height.value_or(4 * wanted_height), extent(floors).z,
                  extent(focus).z, levels);

  // One cell over, so that rounding cannot crop a level whose cells were sized to fit it.
  const Vec3 room{cell_size * (cells + 1), cell_size * (cells + 1), cell_height * (levels + 1)};
  const Bounds kept =
      floor_bounds(source, body, common_part(window_round(centre(focus), room, floors), floors));
  if (kept == Bounds{}) return std::nullopt;
  const BakeGrid grid = grid_over(kept, body, cell_size, cell_height);

  if (kept != floors) notes.push_back(crop_note(kept, !source.spawns.empty()));
  if (cell_size > wanted_size) {
    notes.push_back("the navmesh's cells were widened from " + metres(wanted_size) + " to " +
                    metres(cell_size) + " to keep within " + std::to_string(cells + spare_cells) +
                    " a side; routes may miss narrow doors and stairs");
  }
  if (cell_height > wanted_height) {
    notes.push_back("the level is so tall that the navmesh measures heights in steps of " +
                    metres(cell_height) + "; routes may miss ledges near the step limit");
  }
  if (std::max(grid.columns, grid.rows) > max_exact_cells) {
    notes.push_back("the navmesh has more than " + std::to_string(max_exact_cells) +
                    " cells a side, so routes repeat exactly on one CPU architecture only");
  }
  return grid;
}

}  // namespace fpssim
