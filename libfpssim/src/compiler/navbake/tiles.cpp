
#include "compiler/navbake/tiles.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/navbake/floor_cells.hpp"
#include "compiler/navbake/tile_contents.hpp"
#include "compiler/navbake/voxels.hpp"

namespace fpssim {
namespace {

// A few minutes' work, and twice what a level of 2 km a side needs if it has detail all over.
constexpr int64_t max_samples = 500'000'000;
// In cells. It also bounds an outline, which Recast takes cubic time to cut up.
constexpr int sampled_width = 128;
constexpr int least_ground_width = 32;

class TilePlanner {
 public:
  TilePlanner(const BakeSource& source, const NavBody& body, const BakeGrid& grid)
      : source_(source),
        body_(body),
        grid_(grid),
        margins_(body, grid),
        width_(sampled_width * (1 + margins_.side / (sampled_width / 2))),
        least_normal_(least_floor_normal(body)) {}

  std::vector<BakeTile> plan() && {
    BakeTile whole{.size = {grid_.columns, grid_.rows, grid_.levels}};
    for (uint32_t i = 0; i < source_.triangles.size(); ++i) {
      if (blocks(source_.triangles[i], body_)) whole.triangles.push_back(i);
    }
    for (const std::vector<Vec3>& corners : source_.hulls) {
      whole.hulls.push_back(static_cast<uint32_t>(hull_bounds_.size()));
      Bounds& bounds = hull_bounds_.emplace_back();
      for (const Vec3 corner : corners) bounds = merged(bounds, corner);
    }
    divide(part_of(whole, 0, 0, grid_.columns));
    return std::move(tiles_);
  }

 private:
  Bounds window_of(const BakeTile& tile) const {
    const int side = margins_.side;
    return {grid_.corner(tile.first[0] - side, tile.first[1] - side, 0),
            grid_.corner(tile.first[0] + tile.size[0] + side, tile.first[1] + tile.size[1] + side,
                         grid_.levels)};
  }

  BakeTile part_of(const BakeTile& whole, int axis, int skipped, int size) const {
    BakeTile part{whole.first, whole.size};
    part.first[axis] += skipped;
    part.size[axis] = size;
    const Bounds window = window_of(part);
    for (const uint32_t index : whole.triangles) {
      if (Clipped(source_.triangles[index], window).count > 0) part.triangles.push_back(index);
      Heartbeat::count();
    }
    for (const uint32_t index : whole.hulls) {
      if (overlaps(hull_bounds_[index], grown(window, vertical(unlimited))))
        part.hulls.push_back(index);
    }
    return part;
  }

  // At a multiple of `unit`, so that the tiles' corners meet.
  std::array<BakeTile, 2> halves_of(const BakeTile& tile, int axis, int unit) const {
    const int size = (tile.size[axis] + unit - 1) / unit / 2 * unit;
    return {part_of(tile, axis, 0, size), part_of(tile, axis, size, tile.size[axis] - size)};
  }

  void divide(BakeTile tile) {
    const auto is_a_floor = [&](uint32_t i) {
      return is_floor(source_.triangles[i], least_normal_);
    };
    if (std::ranges::none_of(tile.triangles, is_a_floor)) return;
    TileContents contents(source_, body_, grid_, window_of(tile), tile.triangles);
    tile.is_uniform = {contents.is_uniform(0), contents.is_uniform(1)};
    const int axis = tile.samples(0) >= tile.samples(1) ? 0 : 1;
    const bool is_small = tile.samples(axis) <= width_;
    const bool is_flat = tile.is_uniform[0] && tile.is_uniform[1];
    if (!is_flat && add_ground(tile, is_small)) return;
    if (is_small) return add_storeys(tile);
    for (BakeTile& half : halves_of(tile, axis, width_)) divide(std::move(half));
  }

  // Adds the whole tile as open ground, or nothing.
  bool add_ground(const BakeTile& tile, bool may_divide) {
    const Bounds window = window_of(tile);
    TileContents contents(source_, body_, grid_, window, tile.triangles);
    if (!contents.has_only_floors()) return false;
    const auto is_cropped = [&](uint32_t index) {
      const Bounds piece = Clipped(source_.triangles[index], window).bounds();
      return piece.low.z < window.low.z || piece.high.z > window.high.z;
    };
    if (const std::optional<Plane> ground = contents.open_ground(tile.hulls)) {
      const auto is_cropped_ground = [&](uint32_t index) {
        return source_.triangles[index].normal.z * ground->normal.z > 0 && is_cropped(index);
      };
      if (std::ranges::any_of(tile.triangles, is_cropped_ground)) return false;
      add({.first = tile.first, .size = tile.size, .is_uniform = {true, true}, .ground = ground});
      return true;
    }
    const int axis = tile.size[0] >= tile.size[1] ? 0 : 1;
    const bool is_sampled_cheaply = tile.is_uniform[0] || tile.is_uniform[1];
    if (!may_divide || is_sampled_cheaply || tile.size[axis] <= least_ground_width) return false;
    const size_t count_before = tiles_.size();
    for (const BakeTile& half : halves_of(tile, axis, least_ground_width)) {
      if (add_ground(half, true)) continue;
      tiles_.resize(count_before);
      return false;
    }
    return true;
  }

  // One tile for each stretch of height that has floors, and that Recast can hold.
  void add_storeys(BakeTile& tile) {
    const Bounds window = window_of(tile);
    const auto level_of = [&](float z) {
      return static_cast<int>(clamp((z - grid_.origin.z) / grid_.cell_height, -4, 1e9F));
    };
    // A sill is up to a step from a floor, and either is recorded a little above where it is.
    const float spread = body_.max_step_height + 4 * grid_.cell_height;
    std::vector<std::pair<int, int>> floors;
    for (const uint32_t index : tile.triangles) {
      if (!is_floor(source_.triangles[index], least_normal_)) continue;
      const Bounds piece = Clipped(source_.triangles[index], window).bounds();
      floors.emplace_back(level_of(piece.low.z - spread),
                          std::min(level_of(piece.high.z + spread), grid_.levels));
    }
    std::ranges::sort(floors);
    int done = 0;
    for (const auto& [low, high] : floors) {
      while (std::max(done, low) < high) {
        tile.first[2] = std::max(done, low);
        tile.size[2] = std::min(margins_.tallest, grid_.levels - tile.first[2]);
        done = tile.first[2] + tile.size[2];
        add(tile);
      }
    }
  }

  void add(const BakeTile& tile) {
    const int rim = 2 * margins_.side;
    samples_ += int64_t{tile.samples(0) + rim} * (tile.samples(1) + rim);
    if (samples_ > max_samples) refuse_navmesh("need more than 500 million cells");
    tiles_.push_back(tile);
  }

  const BakeSource& source_;
  const NavBody& body_;
  const BakeGrid& grid_;
  TileMargins margins_;
  int width_;
  float least_normal_;
  std::vector<Bounds> hull_bounds_;
  std::vector<BakeTile> tiles_;
  int64_t samples_ = 0;
};

}  // namespace

TileMargins::TileMargins(const NavBody& body, const BakeGrid& grid) {
  // Erosion looks two cells past the body and the bridging of sills two more. Recast's rasteriser
  // spoils the outermost.
  side = static_cast<int>(std::ceil(body.radius / grid.cell_size)) + 5;
  // Recast keeps 8,191 height steps, and 63 floors in a column.
  const int headroom = headroom_steps(body, grid);
  const int steps = std::min(8000, 60 * headroom);
  below = std::min(side * steepest_rise(body, grid) + 2, steps / 5);
  above = below + headroom;
  tallest = steps - below - above;
}

std::vector<BakeTile> plan_tiles(const BakeSource& source, const NavBody& body,
                                 const BakeGrid& grid) {
  return TilePlanner(source, body, grid).plan();
}

}  // namespace fpssim
