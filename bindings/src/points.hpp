#pragma once

#include <vector>

#include "arrays.hpp"

namespace bindings {

// An (n, 3) array from `fill(points, capacity, &count)`, which is a C list of points. It tries a
// likely capacity first, since asking for the count alone would plan a route twice.
template <class Fill>
py::array call_for_points(Fill fill) {
  size_t count = 64;
  std::vector<double> points;
  while (points.size() < 3 * count) {
    points.resize(3 * count);
    fill(points.data(), points.size() / 3, &count);
  }
  return py::array_t<double>({count, size_t{3}}, points.data());
}

}  // namespace bindings
