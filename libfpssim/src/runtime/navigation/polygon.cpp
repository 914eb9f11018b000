#include "runtime/navigation/polygon.hpp"

#include <limits>

namespace fpssim {
namespace {

// Of the triangle between corners 0, i - 1 and i.
double fan_area(const Polygon& polygon, int i) {
  return leftness(polygon.corners[0], polygon.corners[i], polygon.corners[i - 1]) / 2;
}

}  // namespace

bool leaves_by(const Polygon& polygon, int edge, Vec3 from, Vec3 to) {
  const Vec3 a = polygon.corners[edge];
  const Vec3 b = polygon.edge_end(edge);
  return leftness(a, b, to) > 0 && leftness(from, to, a) >= 0 && leftness(from, to, b) <= 0;
}

Vec3 nearest_on_edge(Vec3 a, Vec3 b, Vec3 point) {
  const Vec3 along = horizontal(b - a);
  return a + (b - a) * clamp(dot(point - a, along) / max(length_squared(along), 1), 0, 1);
}

Vec3 middle(const Polygon& polygon) {
  Vec3 sum;
  for (int i = 0; i < polygon.count; ++i) sum += polygon.corners[i];
  return sum / static_cast<float>(polygon.count);
}

double area(const Polygon& polygon) {
  double sum = 0;
  for (int i = 2; i < polygon.count; ++i) sum += fan_area(polygon, i);
  return sum;
}

bool covers(const Polygon& polygon, Vec3 point) {
  // The bounds are for a polygon of no area, whose edges alone would admit a whole line.
  if (!contains(polygon.bounds, {point.x, point.y, polygon.bounds.low.z})) return false;
  for (int i = 0; i < polygon.count; ++i) {
    if (leftness(polygon.corners[i], polygon.edge_end(i), point) > 0) return false;
  }
  return true;
}

float height_at(const Polygon& polygon, Vec3 point) {
  const Vec3 a = polygon.corners[0];
  double height = a.z;
  for (int i = 2; i < polygon.count; ++i) {
    const Vec3 b = polygon.corners[i - 1];
    const Vec3 c = polygon.corners[i];
    const double whole = leftness(a, c, b);
    if (whole == 0) continue;
    const double toward_b = leftness(a, c, point);
    height = a.z + (toward_b * (b.z - a.z) + leftness(b, a, point) * (c.z - a.z)) / whole;
    if (toward_b >= 0) break;
  }
  return clamp(static_cast<float>(height), polygon.bounds.low.z, polygon.bounds.high.z);
}

Vec3 nearest_point(const Polygon& polygon, Vec3 point) {
  if (covers(polygon, point)) return {point.x, point.y, height_at(polygon, point)};
  Vec3 nearest = polygon.corners[0];
  float least = std::numeric_limits<float>::max();
  for (int i = 0; i < polygon.count; ++i) {
    const Vec3 candidate = nearest_on_edge(polygon.corners[i], polygon.edge_end(i), point);
    const float gap = length_squared(horizontal(candidate - point));
    if (gap >= least) continue;
    least = gap;
    nearest = candidate;
  }
  // Left on the edge, it could round to the outside.
  const float inset = max(1.0F / 64, 0x1p-21F * max(nearest.x, nearest.y));
  return nearest + shortened_to(middle(polygon) - nearest, inset);
}

Vec3 random_point(const Polygon& polygon, Random& random) {
  double rest = area(polygon) * random.unit();
  int i = 2;
  for (; i + 1 < polygon.count && rest >= fan_area(polygon, i); ++i) rest -= fan_area(polygon, i);
  const float outward = std::sqrt(random.unit());
  const float across = random.unit();
  const Vec3 rim = polygon.corners[i - 1] + (polygon.corners[i] - polygon.corners[i - 1]) * across;
  return polygon.corners[0] + (rim - polygon.corners[0]) * outward;
}

// Detour's raycast follows a single edge out of each polygon, so it reports a wall at many a line
// through a vertex, and every line between two corners of a route is one.
bool is_in_sight(std::span<const Polygon> polygons, const NavPoint& from, const NavPoint& to,
                 float floor_gap) {
  std::array<uint32_t, 16> pending{from.polygon};
  size_t count = 1;
  for (size_t visits = 0; count > 0 && visits < 2 * polygons.size(); ++visits) {
    const uint32_t index = pending[--count];
    if (index == to.polygon) return true;
    const Polygon& polygon = polygons[index];
    if (covers(polygon, to.point)) {
      return std::abs(height_at(polygon, to.point) - to.point.z) <= floor_gap;
    }
    for (int i = 0; i < polygon.count && count < pending.size(); ++i) {
      if (polygon.neighbours[i] != no_index && leaves_by(polygon, i, from.point, to.point)) {
        pending[count++] = polygon.neighbours[i];
      }
    }
  }
  return false;
}

}  // namespace fpssim
