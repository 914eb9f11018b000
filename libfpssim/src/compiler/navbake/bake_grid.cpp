
#include "compiler/navbake/bake_grid.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

// A float still tells the quarters of a cell apart.
constexpr float max_cells_a_side = 1 << 22;
// Recast keeps the room above a floor in 8 bits.
constexpr float max_headroom_steps = 250;
// An odd fraction of a cell, so that walls at round coordinates do not lie between two cells and
// fill both.
constexpr float margin = 1.37F;
constexpr int spare_cells = 4;

std::string metres(float value) { return number_text(std::round(value * 1000.0) / 1000) + " m"; }

// Of the floors that are within `window`; empty if there are none.
Bounds floor_bounds(const BakeSource& source, const NavBody& body, const Bounds& window) {
  const float least_normal = least_floor_normal(body);
  Bounds bounds;
  for (const Triangle& triangle : source.triangles) {
    const Bounds own = bounds_of(triangle);
    if (blocks(triangle, body) && is_floor(triangle, least_normal) && overlaps(own, window))
      bounds = merged(bounds, Bounds{max(own.low, window.low), min(own.high, window.high)});
  }
  return bounds;
}

float least_cell_height(const NavBody& body, float cell_size) {
  const float slope_rise = cell_size * min(1 / max(least_floor_normal(body), 0.01F), 5);
  return (body.height + max(body.max_step_height, slope_rise)) / max_headroom_steps;
}

}  // namespace

float least_floor_normal(const NavBody& body) {
  // A ramp built at exactly the limit counts, and a wall never does.
  return max(sin_cos(body.max_slope_angle).cos - 1e-6F, 1e-3F);
}

void refuse_navmesh(const std::string& excess) {
  throw Error("the navmesh would " + excess +
              ": in `navmesh`, give a larger `cell_size`, or `min` and `max` round the part that "
              "is played in");
}

std::optional<BakeGrid> plan_grid(const BakeSource& source, const NavBody& body,
                                  const BakeSettings& settings, std::vector<std::string>& notes) {
  const Bounds everywhere{splat(-unlimited), splat(unlimited)};
  const Bounds floors = floor_bounds(source, body, settings.crop.value_or(everywhere));
  if (floors == Bounds{}) return std::nullopt;
  const Vec3 size = extent(floors);
  const float widest = max(size.x, size.y);

  const float wanted = max(settings.cell_size.value_or(body.radius / 2), 1e-3F);
  const float cell_size =
      settings.max_cells
          ? max(wanted, widest / static_cast<float>(*settings.max_cells - spare_cells))
          : wanted;
  if (cell_size > wanted) {
    notes.push_back("the navmesh's cells were widened from " + metres(wanted) + " to " +
                    metres(cell_size) + " to keep within " + std::to_string(*settings.max_cells) +
                    " a side; routes may miss narrow doors and stairs");
  }
  if (widest / cell_size > max_cells_a_side) refuse_navmesh("be over 4 million cells wide");
  // Fine enough to tell a ledge that is a thirtieth too high from one that can be climbed.
  const float cell_height = max(settings.cell_height.value_or(body.max_step_height / 32),
                                least_cell_height(body, cell_size));

  const auto count = [](float length, float step) {
    return static_cast<int>(length / step) + spare_cells - 1;
  };
  // A sill or a gutter is no floor, and is walked over all the same.
  const int step = count(min(body.max_step_height, body.height), cell_height);
  return BakeGrid{floors.low - Vec3{cell_size, cell_size, cell_height} * margin -
                      vertical(static_cast<float>(step) * cell_height),
                  cell_size,
                  cell_height,
                  count(size.x, cell_size),
                  count(size.y, cell_size),
                  count(size.z, cell_height) + 2 * step};
}

}  // namespace fpssim
