#include "compiler/navbake/voxels.hpp"

#include <algorithm>
#include <new>

#include "compiler/navbake/hull_planes.hpp"

namespace fpssim {
namespace {

// Tops this many steps apart are one surface.
constexpr int merge_steps = 1;

void require_memory(bool succeeded) {
  if (!succeeded) throw std::bad_alloc();
}

Surface surface_of(const Triangle& triangle) {
  const float tangent = length(horizontal(triangle.normal)) / std::abs(triangle.normal.z);
  const float grade = min(std::ceil(tangent * Surface::grades_per_unit), Surface::max_grade);
  return {static_cast<int>(grade), triangle.normal.z > 0 ? FloorFacing::front : FloorFacing::back};
}

void add_triangle(rcContext& context, const Triangle& triangle, uint8_t area, const BakeGrid& grid,
                  rcHeightfield& voxels) {
  const auto y_up = [&](Vec3 corner) {
    const Vec3 point = corner - grid.origin;
    return std::array{point.x, point.z, point.y};
  };
  require_memory(rcRasterizeTriangle(&context, y_up(triangle.a).data(), y_up(triangle.b).data(),
                                     y_up(triangle.c).data(), area, voxels, merge_steps));
  const Vec3 cells = extent(bounds_of(triangle)) / grid.cell_size;
  Heartbeat::count(1 +
                   static_cast<size_t>(
                       min(cells.x * cells.y, static_cast<float>(grid.columns) * grid.rows) / 16));
}

// Floors go first: Recast lets a floor that is added later lend its area to the wall above it.
void add_triangles(rcContext& context, const BakeSource& source,
                   std::span<const uint32_t> triangles, const NavBody& body, const BakeGrid& grid,
                   rcHeightfield& voxels) {
  const float least_normal = least_floor_normal(body);
  for (const bool floors : {true, false}) {
    for (const uint32_t index : triangles) {
      const Triangle& triangle = source.triangles[index];
      if (is_floor(triangle, least_normal) != floors) continue;
      add_triangle(context, triangle, floors ? surface_of(triangle).area() : RC_NULL_AREA, grid,
                   voxels);
    }
  }
}

void fill_hull(rcContext& context, std::span<const Vec3> corners, const NavBody& body,
               const BakeGrid& grid, rcHeightfield& voxels) {
  Bounds bounds;
  for (const Vec3 corner : corners) bounds = merged(bounds, corner - grid.origin);
  // The faces of a low one already leave no room to stand inside.
  if (extent(bounds).z < body.height) return;
  if (bounds.high.z < 0 || bounds.low.z > grid.levels * grid.cell_height) return;
  const std::vector<Plane> planes = hull_planes(corners);
  const float size = grid.cell_size;
  const int last_row = cell_of(bounds.high.y, size, grid.rows);
  const int last_column = cell_of(bounds.high.x, size, grid.columns);
  for (int y = cell_of(bounds.low.y, size, grid.rows); y <= last_row; ++y) {
    Heartbeat::count(1 + last_column / 16);
    for (int x = cell_of(bounds.low.x, size, grid.columns); x <= last_column; ++x) {
      const auto [low, high] =
          heights_inside(planes, grid.origin + Vec3{x + 0.5F, y + 0.5F} * size);
      const int bottom = cell_of(max(low, bounds.low.z), grid.cell_height, grid.levels);
      const int top = cell_of(min(high, bounds.high.z), grid.cell_height, grid.levels);
      if (bottom >= top) continue;
      require_memory(rcAddSpan(&context, voxels, x, y, bottom, top, RC_NULL_AREA, merge_steps));
    }
  }
}

template <class Visit>
void for_each_span(rcHeightfield& voxels, const Visit& visit) {
  for (int y = 0; y < voxels.height; ++y) {
    Heartbeat::count(voxels.width / 16);
    for (int x = 0; x < voxels.width; ++x) {
      for (rcSpan* span = voxels.spans[x + y * voxels.width]; span; span = span->next) {
        visit(x, y, *span);
      }
    }
  }
}

bool looks_down(const rcSpan& span) {
  return span.area != RC_NULL_AREA && Surface::from_area(span.area).facing != FloorFacing::front;
}

void mark_insides(rcHeightfield& voxels) {
  for_each_span(voxels, [](int /*x*/, int /*y*/, rcSpan& span) {
    if (!looks_down(span)) return;
    const rcSpan* highest = &span;
    while (highest->next) highest = highest->next;
    if (!looks_down(*highest)) {
      span.area = Surface{Surface::from_area(span.area).grade, FloorFacing::inside}.area();
    }
  });
}

// The height of the first floor within two cells in one direction that is a climb from `top`.
std::optional<int> floor_beside(const rcHeightfield& voxels, int x, int y, int dx, int dy, int top,
                                int climb) {
  for (int step = 0; step < 2; ++step) {
    x += dx;
    y += dy;
    if (x < 0 || y < 0 || x >= voxels.width || y >= voxels.height) break;
    for (const rcSpan* span = voxels.spans[x + y * voxels.width]; span; span = span->next) {
      if (span->area != RC_NULL_AREA && std::abs(span->smax - top) <= climb) return span->smax;
    }
  }
  return std::nullopt;
}

// A sill or a bevelled kerb is too steep to stand on but is stepped over. It counts as floor only
// if the whole way across is one climb, or it would serve as a stair up a ledge that is too high.
void bridge_low_obstacles(rcHeightfield& voxels, int climb) {
  std::vector<rcSpan*> bridges;
  for_each_span(voxels, [&](int x, int y, rcSpan& span) {
    if (span.area != RC_NULL_AREA) return;
    for (const int dx : {0, 1}) {
      const auto ahead = floor_beside(voxels, x, y, dx, 1 - dx, span.smax, climb);
      if (!ahead) continue;
      const auto behind = floor_beside(voxels, x, y, -dx, dx - 1, span.smax, climb);
      if (behind && std::abs(*ahead - *behind) <= climb) return bridges.push_back(&span);
    }
  });
  for (rcSpan* span : bridges) span->area = Surface{}.area();
}

}  // namespace

int climb_steps(const NavBody& body, const BakeGrid& grid) {
  return std::max(static_cast<int>(body.max_step_height / grid.cell_height) - 1, 0);
}

int headroom_steps(const NavBody& body, const BakeGrid& grid) {
  return std::max(static_cast<int>(std::ceil(body.height / grid.cell_height)), 1);
}

// Recast's ledge filter is left out: at a true climb limit it takes stairs and 45-degree ramps for
// ledges. Erosion keeps routes away from drops without it.
void build_voxels(rcContext& context, const BakeSource& source, std::span<const uint32_t> triangles,
                  std::span<const uint32_t> hulls, const NavBody& body, const BakeGrid& grid,
                  rcHeightfield& voxels) {
  const std::array<float, 3> low{};
  const std::array high{grid.columns * grid.cell_size, grid.levels * grid.cell_height,
                        grid.rows * grid.cell_size};
  require_memory(rcCreateHeightfield(&context, voxels, grid.columns, grid.rows, low.data(),
                                     high.data(), grid.cell_size, grid.cell_height));
  add_triangles(context, source, triangles, body, grid, voxels);
  for (const uint32_t hull : hulls) fill_hull(context, source.hulls[hull], body, grid, voxels);
  mark_insides(voxels);
  const int headroom = headroom_steps(body, grid);
  rcFilterWalkableLowHeightSpans(&context, headroom, voxels);
  bridge_low_obstacles(voxels, climb_steps(body, grid));
  rcFilterWalkableLowHeightSpans(&context, headroom, voxels);
}

}  // namespace fpssim
