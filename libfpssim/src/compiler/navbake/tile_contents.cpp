
#include "compiler/navbake/tile_contents.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "compiler/import/quake/quake_source.hpp"
#include "runtime/geometry/ray.hpp"

namespace fpssim {
namespace {

// Keeps what lies on one side of a vertical plane: beyond it for a `side` of 1.
void clip(Clipped& shape, int axis, float at, float side) {
  const Clipped whole = shape;
  shape.count = 0;
  for (size_t i = 0; i < whole.count && shape.count + 2 <= shape.points.size(); ++i) {
    const Vec3 from = whole.points[i];
    const Vec3 to = whole.points[(i + 1) % whole.count];
    const float before = (from[axis] - at) * side;
    const float after = (to[axis] - at) * side;
    if (before >= 0) shape.points[shape.count++] = from;
    if ((before < 0 && after > 0) || (before > 0 && after < 0))
      shape.points[shape.count++] = from + (to - from) * (before / (before - after));
  }
}

bool is_upright_box(const NavZone& zone) {
  const Solid& solid = zone.solid;
  return zone.corners.empty() && solid.yaw.sin == 0 && solid.side_radius == 0 &&
         solid.round_radius == 0;
}

bool spans(const Bounds& bounds, const Bounds& window, int axis) {
  return bounds.low[axis] <= window.low[axis] && bounds.high[axis] >= window.high[axis];
}

}  // namespace

Clipped::Clipped(const Triangle& triangle, const Bounds& window)
    : points{triangle.a, triangle.b, triangle.c}, count(3) {
  const Bounds own = bounds_of(triangle);
  for (const int axis : {0, 1}) {
    if (own.low[axis] < window.low[axis]) clip(*this, axis, window.low[axis], 1);
    if (own.high[axis] > window.high[axis]) clip(*this, axis, window.high[axis], -1);
  }
}

Bounds Clipped::bounds() const {
  Bounds box;
  for (const Vec3 corner : corners()) box = merged(box, corner);
  return box;
}

TileContents::TileContents(const BakeSource& source, const NavBody& body, const BakeGrid& grid,
                           const Bounds& window, std::span<const uint32_t> triangles)
    : source_(source),
      body_(body),
      grid_(grid),
      window_(window),
      triangles_(triangles),
      least_normal_(least_floor_normal(body)) {}

// The edges in the window at which a surface ends, or turns into something else.
std::span<const TileContents::Edge> TileContents::creases() {
  if (creases_) return *creases_;
  struct Side : Edge {
    Vec3 normal;
  };
  const auto key = [](const Edge& edge) {
    return std::tuple(edge.from.x, edge.from.y, edge.from.z, edge.to.x, edge.to.y, edge.to.z);
  };
  std::vector<Side> sides;
  for (const uint32_t index : triangles_) {
    const auto& [a, b, c, normal, layers] = source_.triangles[index];
    for (const Edge edge : {Edge{a, b}, Edge{b, c}, Edge{c, a}}) {
      if (Clipped({edge.from, edge.to, edge.to}, window_).count > 0)
        sides.push_back({edge, normal});
    }
    Heartbeat::count(3);
  }
  std::ranges::sort(sides, {}, key);

  creases_.emplace();
  for (const Side& side : sides) {
    const auto continues = [&](const Side& other) {
      const float facing = side.normal.z > 0 ? 1 : -1;
      return dot(side.normal, other.normal) > 0.9999F ||
             min(side.normal.z * facing, other.normal.z * facing) >= least_normal_;
    };
    const auto reverse = key({side.to, side.from});
    if (std::none_of(std::ranges::lower_bound(sides, reverse, {}, key),
                     std::ranges::upper_bound(sides, reverse, {}, key), continues))
      creases_->push_back(side);
    Heartbeat::count();
  }
  return *creases_;
}

bool TileContents::is_near(const NavZone& zone) const {
  const Bounds reach = grown(zone.bounds, body_.height + 2 * grid_.cell_size);
  if (!overlaps(reach, grown(window_, vertical(unlimited)))) return false;
  return std::ranges::any_of(triangles_, [&](uint32_t index) {
    const Triangle& triangle = source_.triangles[index];
    return is_floor(triangle, least_normal_) &&
           overlaps(reach, Clipped(triangle, window_).bounds());
  });
}

bool TileContents::is_uniform(int axis) {
  // From one end to the other, nothing may drift by as much as the cells could show.
  const float drift = 0.25F * min(grid_.cell_size, grid_.cell_height) / extent(window_)[axis];
  const auto is_level = [&](uint32_t index) {
    return std::abs(source_.triangles[index].normal[axis]) <= drift;
  };
  const auto runs_through = [&](const Edge& edge) {
    const Vec3 way = magnitudes(edge.to - edge.from);
    return spans(segment_bounds(edge.from, edge.to), window_, axis) &&
           max(way[1 - axis], way.z) <= drift * way[axis];
  };
  const auto is_even = [&](const NavZone& zone) {
    return (is_upright_box(zone) && spans(zone.bounds, window_, axis)) || !is_near(zone);
  };
  return std::ranges::all_of(triangles_, is_level) && std::ranges::all_of(source_.zones, is_even) &&
         std::ranges::all_of(creases(), runs_through);
}

bool TileContents::has_only_floors() const {
  return std::ranges::all_of(triangles_, [&](uint32_t index) {
    return is_floor(source_.triangles[index], least_normal_);
  });
}

// Nothing unless the faces that look this way, 1 for up, cover the window once and are nearly flat.
std::optional<Plane> TileContents::fit_floor(float facing) const {
  const auto for_each_piece = [&](const auto& visit) {
    for (const uint32_t index : triangles_) {
      const Triangle& triangle = source_.triangles[index];
      if (triangle.normal.z * facing > 0) visit(Clipped(triangle, window_).corners());
      Heartbeat::count();
    }
  };
  Vec3 twice_area;
  for_each_piece([&](std::span<const Vec3> corners) {
    for (size_t i = 2; i < corners.size(); ++i)
      twice_area += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  });
  const float layers = twice_area.z * facing / (2 * extent(window_).x * extent(window_).y);
  if (std::abs(layers - 1) > 0.5F) return std::nullopt;

  const Vec3 middle = horizontal(centre(window_));
  float lowest = unlimited;
  float highest = -unlimited;
  for_each_piece([&](std::span<const Vec3> corners) {
    for (const Vec3 corner : corners) {
      const float height = dot(corner - middle, twice_area / twice_area.z);
      lowest = min(lowest, height);
      highest = max(highest, height);
    }
  });
  if (highest - lowest > 0.5F * height_band(body_)) return std::nullopt;
  return Plane{middle + vertical(0.5F * (lowest + highest)), normalized(twice_area)};
}

std::optional<Plane> TileContents::open_ground(std::span<const uint32_t> hulls) {
  const auto is_near_zone = [&](const NavZone& zone) { return is_near(zone); };
  if (!has_only_floors() || std::ranges::any_of(source_.zones, is_near_zone)) return std::nullopt;
  const auto any_faces = [&](float facing) {
    return std::ranges::any_of(
        triangles_, [&](uint32_t index) { return source_.triangles[index].normal.z * facing > 0; });
  };
  const bool has_top = any_faces(1);
  const std::optional<Plane> floor = fit_floor(has_top ? 1 : -1);
  if (!floor) return std::nullopt;
  // A second surface is no floor only if it is the underside of the first.
  if (has_top && any_faces(-1)) {
    const auto lies_here = [&](uint32_t hull) {
      const auto [low, high] = heights_inside(hull_planes(source_.hulls[hull]), floor->point);
      return low < high;
    };
    if (!fit_floor(-1) || std::ranges::none_of(hulls, lies_here)) return std::nullopt;
  }
  return creases().empty() ? floor : std::nullopt;
}

}  // namespace fpssim
