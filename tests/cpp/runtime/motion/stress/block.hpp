// An upright box, which a prop, a platform or a zone can be.
#pragma once

#include "support/distances.hpp"

namespace fpssim::testing {

struct Block {
  Point position;  // the middle of its underside
  Point size;
  double yaw = 0;  // degrees

  // From an upright line that rises this far from `low`; zero inside.
  double distance_to(Point low, double height = 0) const {
    const Point p = turned(low - position, -yaw);
    return norm({std::max(std::abs(p.x) - size.x / 2, 0.0),
                 std::max(std::abs(p.y) - size.y / 2, 0.0),
                 std::max({p.z - size.z, -p.z - height, 0.0})});
  }

  bool is_crossed(Point from, Point to) const {
    const Point a = turned(from - position, -yaw) + Point{size.x / 2, size.y / 2, 0};
    const Point way = turned(to - from, -yaw);
    double enters = 0;
    double leaves = 1;
    for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
      const double pace = way.*axis != 0 ? way.*axis : 1e-30;
      const double low = -(a.*axis) / pace;
      const double high = (size.*axis - a.*axis) / pace;
      enters = std::max(enters, std::min(low, high));
      leaves = std::min(leaves, std::max(low, high));
    }
    return enters < leaves;
  }
};

}  // namespace fpssim::testing
