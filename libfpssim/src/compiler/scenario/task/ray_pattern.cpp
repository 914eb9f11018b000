#include "compiler/scenario/task/ray_pattern.hpp"

#include <algorithm>

#include "runtime/math/functions.hpp"

namespace fpssim {
namespace {

// The middle of a cell, from -1/2 to 1/2.
float across(int32_t cell, int32_t cells) {
  return static_cast<float>(2 * cell + 1 - cells) / static_cast<float>(2 * cells);
}

Vec3 ray_at(RayLayout layout, const SensorParams& params, int32_t column, int32_t row) {
  const float right = across(column, params.columns);
  const float down = across(row, params.rows);
  if (layout == RayLayout::fan)
    return view_direction(right * params.fov, params.pitch - down * params.vertical_fov);
  const Vec3 window = image_window(params);
  return normalized({1, right * window.x, 0 - down * window.y});
}

RayCone cone_round(std::span<const Vec3> directions) {
  Vec3 sum;
  for (const Vec3 direction : directions) sum += direction;
  const Vec3 axis = normalized(sum, {1, 0, 0});
  float least = 1;
  for (const Vec3 direction : directions) least = min(least, dot(direction, axis));
  const float cos_spread = max(least - 1e-4F, -1);
  return {axis, cos_spread, std::sqrt(1 - square(cos_spread))};
}

}  // namespace

RayPattern make_ray_pattern(RayLayout layout, const SensorParams& params, Storage& storage) {
  const int32_t tile_rows = std::min(params.rows, 8);
  const int32_t tile_columns = static_cast<int32_t>(RayTile::capacity) / tile_rows;
  std::vector<Vec3> directions;
  std::vector<uint32_t> pixels;
  std::vector<RayTile> tiles;
  for (int32_t top = 0; top < params.rows; top += tile_rows) {
    for (int32_t left = 0; left < params.columns; left += tile_columns) {
      RayTile tile{static_cast<uint32_t>(pixels.size())};
      const int32_t rows = std::min(tile_rows, params.rows - top);
      const int32_t columns = std::min(tile_columns, params.columns - left);
      // Column by column in bands, which makes each group of rays about square.
      const int32_t band = rows == 8 ? 4 : rows;
      for (int32_t i = 0; i < rows * columns; ++i) {
        const int32_t row = top + i / (band * columns) * band + i % band;
        const int32_t column = left + i / band % columns;
        directions.push_back(ray_at(layout, params, column, row));
        pixels.push_back(row * params.columns + column);
      }
      tile.count = rows * columns;
      tile.cone = cone_round(std::span(directions).subspan(tile.first));
      tiles.push_back(tile);
    }
  }
  const RayCone cone = cone_round(directions);
  return {storage.keep(std::move(directions)), storage.keep(std::move(pixels)),
          storage.keep(std::move(tiles)), cone};
}

}  // namespace fpssim
