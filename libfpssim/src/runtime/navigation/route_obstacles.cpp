#include "runtime/navigation/route_obstacles.hpp"

namespace fpssim {
namespace {

// The navmesh's height at the end of a straight walk, which may cross stairs or a hill. In cells.
float height_after_walk(std::span<const Polygon> polygons, const NavPoint& from, Vec3 to) {
  uint32_t index = from.polygon;
  for (size_t visits = 0; visits < polygons.size(); ++visits) {
    const Polygon& polygon = polygons[index];
    const uint32_t before = index;
    for (int edge = 0; edge < polygon.count; ++edge) {
      if (polygon.neighbours[edge] != no_index && leaves_by(polygon, edge, from.point, to))
        index = polygon.neighbours[edge];
    }
    if (index == before) break;
  }
  // A line that grazes a wall can lose its polygons.
  const Vec3 floor = nearest_point(polygons[index], to);
  return length_squared(horizontal(floor - to)) < 4 ? floor.z : to.z;
}

}  // namespace

Vec3 Trip::on_navmesh(Vec3 from, std::optional<uint32_t> polygon, Vec3 point) const {
  const Vec3 cells = navmesh.to_cells(from);
  const std::optional<NavPoint> spot = polygon ? NavPoint{*polygon, cells} : navmesh.locate(cells);
  if (spot) {
    const float height = height_after_walk(navmesh.polygons, *spot, navmesh.to_cells(point));
    point.z = navmesh.from_cells(vertical(height)).z;
  }
  return point;
}

float Trip::airless_share(const RouteObstacle& water, Vec3 from, std::optional<uint32_t> polygon,
                          Vec3 begin, Vec3 end) const {
  const Air air = water.air.value_or(Air{});
  const NavBody& body = navmesh.body;
  const int count = 1 + static_cast<int>(min(distance(begin, end), 31));
  int airless = 0;
  for (int i = 0; i < count; ++i) {
    const float share = (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
    const Vec3 feet = on_navmesh(from, polygon, begin + (end - begin) * share);
    if (feet.z < water.lowest || feet.z > water.highest) continue;
    const Vec3 waist = feet + vertical(0.5F * body.height);
    if (feet.z < air.deepest ||
        source.level().blocks(waist, unit_z, air.headroom - waist.z, body.collision_mask))
      ++airless;
  }
  return static_cast<float>(airless) / static_cast<float>(count);
}

bool Trip::is_level_with(const RouteObstacle& obstacle, Vec3 from, std::optional<uint32_t> polygon,
                         Vec3 point) const {
  point = on_navmesh(from, polygon, point);
  const float error = height_band(navmesh.body);
  if (point.z + error < obstacle.lowest || point.z - error > obstacle.highest) return false;
  if (point.z - error > obstacle.lowest && point.z + error < obstacle.highest) return true;
  // The navmesh's heights are too rough to tell a puddle from a pit under the floor.
  const auto floor = source.level().raycast(point + vertical(error), -unit_z, 2 * error,
                                            navmesh.body.collision_mask);
  if (floor) point.z += error - floor->distance;
  return point.z >= obstacle.lowest && point.z <= obstacle.highest;
}

Toll Trip::toll_of_walk(std::span<const RouteObstacle> obstacles, Vec3 from, Vec3 to,
                        std::optional<uint32_t> polygon) const {
  Toll toll;
  const Vec3 move = to - from;
  for (const RouteObstacle& obstacle : obstacles) {
    const std::optional<Stretch> inside = obstacle.outline.clip(from, to);
    if (!inside) continue;
    if (obstacle.air && obstacle.harm) {
      const Vec3 begin = from + move * inside->begin;
      const Vec3 end = from + move * inside->end;
      toll.harm += obstacle.harm->per_metre * distance(begin, end) *
                   airless_share(obstacle, from, polygon, begin, end);
      continue;
    }
    bool enters = inside->begin > 0;
    if (!enters && from == start) {
      // A walker that leans on a thing, or stands at a hazard's rim, is free to walk away.
      const Outline::Exit exit = obstacle.outline.exit_from(from);
      enters = !obstacle.harm || exit.depth < rim_depth(navmesh.body);
      if (enters && dot(move, exit.direction) >= 0) continue;
    }
    if (!obstacle.harm && inside->end == 1 && to == goal) {
      // And it may walk up to a goal that is just beside one.
      const Outline::Exit exit = obstacle.outline.exit_from(to);
      if (exit.depth < navmesh.body.radius && dot(move, exit.direction) <= 0) continue;
    }
    const auto meets_at = [&](float share) {
      return is_level_with(obstacle, from, polygon, from + move * share);
    };
    if (!meets_at(0.5F * (inside->begin + inside->end)) && !meets_at(inside->begin) &&
        !meets_at(inside->end))
      continue;
    toll.clear = min(toll.clear, inside->begin);
    if (obstacle.harm) {
      toll.harm += (enters ? obstacle.harm->on_entry : 0) +
                   obstacle.harm->per_metre * length(move) * (inside->end - inside->begin);
    } else {
      toll.is_barred = true;
    }
  }
  return toll;
}

Toll Trip::toll_of_link(std::span<const RouteObstacle> obstacles, const Link& link) const {
  Toll toll{.is_barred = !source.can_take(link)};
  const bool is_on_foot = link.kind == LinkKind::walk || link.kind == LinkKind::jump;
  for (const RouteObstacle& obstacle : obstacles) {
    const auto meets = [&](Vec3 from, Vec3 to, float height) {
      return height >= obstacle.lowest && height <= obstacle.highest &&
             obstacle.outline.clip(from, to);
    };
    const bool ends_inside = meets(link.end, link.end, link.end.z);
    if (obstacle.harm) {
      toll.harm += ends_inside ? obstacle.harm->on_entry : 0;
    } else if (ends_inside ||
               (is_on_foot && meets(link.start, link.end, max(link.start.z, link.end.z)))) {
      toll.is_barred = true;
    }
  }
  return toll;
}

}  // namespace fpssim
