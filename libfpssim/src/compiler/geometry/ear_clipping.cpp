#include "compiler/geometry/ear_clipping.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/support/progress.hpp"

namespace fpssim {
namespace {

struct Point {
  double u = 0;
  double v = 0;

  friend bool operator==(Point, Point) = default;
};

// Twice the triangle's area; positive if it runs counter-clockwise.
double turn(Point a, Point b, Point c) {
  return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

Point seen_along(int axis, WorldPoint p) {
  return axis == 0 ? Point{p.y, p.z} : axis == 1 ? Point{p.z, p.x} : Point{p.x, p.y};
}

// The polygon as seen along the axis that shows most of it, made to run counter-clockwise.
std::vector<Point> flattened(std::span<const WorldPoint> corners) {
  int best_axis = 0;
  double best_area = 0;
  for (int axis = 0; axis < 3; ++axis) {
    double area = 0;
    for (size_t i = 2; i < corners.size(); ++i) {
      area += turn(seen_along(axis, corners[0]), seen_along(axis, corners[i - 1]),
                   seen_along(axis, corners[i]));
    }
    if (std::abs(area) <= std::abs(best_area)) continue;
    best_axis = axis;
    best_area = area;
  }
  std::vector<Point> points;
  for (const WorldPoint corner : corners) {
    const Point point = seen_along(best_axis, corner);
    points.push_back({best_area < 0 ? -point.u : point.u, point.v});
  }
  return points;
}

// The corners that have not been cut off yet.
class Ring {
 public:
  explicit Ring(std::vector<Point> points) : points_(std::move(points)) {
    const size_t count = points_.size();
    for (size_t i = 0; i < count; ++i) links_.push_back({(i + count - 1) % count, (i + 1) % count});
    for (size_t i = 0; i < count; ++i) {
      if (turn(points_[links_[i].previous], points_[i], points_[next(i)]) <= 0) dents_.push_back(i);
    }
  }

  size_t next(size_t corner) const { return links_[corner].next; }

  bool is_ear(size_t corner) const {
    const Point a = points_[links_[corner].previous];
    const Point b = points_[corner];
    const Point c = points_[next(corner)];
    if (a == b || b == c || c == a) return true;
    return turn(a, b, c) > 0 && std::ranges::none_of(dents_, [&](size_t dent) {
             const Point p = points_[dent];
             return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                    turn(c, a, p) >= 0;
           });
  }

  CornerIndices cut(size_t corner) {
    const Links links = links_[corner];
    links_[links.previous].next = links.next;
    links_[links.next].previous = links.previous;
    std::erase(dents_, corner);
    return {links.previous, corner, links.next};
  }

 private:
  struct Links {
    size_t previous;
    size_t next;
  };

  std::vector<Point> points_;
  std::vector<Links> links_;
  std::vector<size_t> dents_;  // only a corner that is not convex can spoil an ear
};

}  // namespace

std::vector<CornerIndices> clip_ears(std::span<const WorldPoint> corners) {
  Ring ring(flattened(corners));
  std::vector<CornerIndices> triangles;
  bool has_ears = true;
  size_t corner = 1;
  for (size_t left = corners.size(); left > 2; --left) {
    Heartbeat::count(left / 16);
    for (size_t tried = 1; has_ears && !ring.is_ear(corner); ++tried) {
      corner = ring.next(corner);
      has_ears = tried < left;
    }
    triangles.push_back(ring.cut(corner));
    corner = triangles.back()[2];
  }
  return triangles;
}

}  // namespace fpssim
