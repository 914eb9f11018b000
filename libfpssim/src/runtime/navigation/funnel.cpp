#include "runtime/navigation/funnel.hpp"

#include <algorithm>

namespace fpssim {

std::optional<NavPoint> first_bend(const Navmesh& navmesh, const LinkSearch& walk,
                                   const NavPoint& from, const NavPoint& to) {
  const Vec3 apex = from.point;
  bool is_open = false;  // the funnel has its two sides
  NavPoint left;
  NavPoint right;
  for (uint32_t index = from.polygon;; index = walk.parent_of(index)) {
    NavPoint new_left = to;
    NavPoint new_right = to;
    if (index != to.polygon) {
      const Polygon& polygon = navmesh.polygons[index];
      const uint32_t next = walk.parent_of(index);
      const auto edge = static_cast<int>(std::ranges::find(polygon.neighbours, next) -
                                         polygon.neighbours.begin());
      new_left = {next, polygon.corners[edge]};
      new_right = {next, polygon.edge_end(edge)};
    }
    if (is_open) {
      if (leftness(apex, right.point, new_right.point) >= 0) {
        if (leftness(apex, left.point, new_right.point) > 0) return left;
        right = new_right;
      }
      if (leftness(apex, left.point, new_left.point) <= 0) {
        if (leftness(apex, right.point, new_left.point) < 0) return right;
        left = new_left;
      }
    } else {
      left = new_left;
      right = new_right;
      // An edge that the apex lies on is crossed already.
      is_open = leftness(apex, right.point, left.point) > 0 ||
                dot(horizontal(left.point - apex), right.point - apex) > 0;
    }
    if (index == to.polygon) return std::nullopt;
  }
}

}  // namespace fpssim
