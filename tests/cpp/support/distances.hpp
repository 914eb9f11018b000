// Textbook distances in double precision, to judge the library's closed forms by.
#pragma once

#include <algorithm>
#include <array>

#include "support/point.hpp"

namespace fpssim::testing {

using Facet = std::array<Point, 3>;

inline double point_to_segment(Point p, Point a, Point b) {
  const Point d = b - a;
  const double t = inner(d, d) > 0 ? std::clamp(inner(p - a, d) / inner(d, d), 0.0, 1.0) : 0;
  return norm(a + d * t - p);
}

// Between points inside both segments; huge if the lines come closest elsewhere.
inline double between_middles(Point p, Point q, Point a, Point b) {
  const Point n = outer(q - p, b - a);
  const double size = inner(n, n);
  if (size < 1e-24) return 1e30;
  const double s = inner(outer(a - p, b - a), n) / size;
  const double t = inner(outer(a - p, q - p), n) / size;
  if (s < 0 || s > 1 || t < 0 || t > 1) return 1e30;
  return norm(p + (q - p) * s - a - (b - a) * t);
}

inline bool is_over(Point p, const Facet& f, Point normal) {
  for (size_t i = 0; i < 3; ++i) {
    if (inner(outer(f[(i + 1) % 3] - f[i], p - f[i]), normal) < 0) return false;
  }
  return true;
}

inline bool crosses(Point p, Point q, const Facet& f) {
  const Point n = outer(f[1] - f[0], f[2] - f[0]);
  const double from = inner(p - f[0], n);
  const double to = inner(q - f[0], n);
  return from * to < 0 && is_over(p + (q - p) * (from / (from - to)), f, n);
}

inline double segment_to_facet(Point p, Point q, const Facet& f) {
  if (crosses(p, q, f)) return 0;
  const Point n = outer(f[1] - f[0], f[2] - f[0]);
  double least = 1e30;
  for (const Point& end : {p, q}) {
    if (norm(n) > 0 && is_over(end, f, n)) {
      least = std::min(least, std::abs(inner(end - f[0], n)) / norm(n));
    }
  }
  for (size_t i = 0; i < 3; ++i) {
    const Point a = f[i];
    const Point b = f[(i + 1) % 3];
    least = std::min({least, point_to_segment(p, a, b), point_to_segment(q, a, b),
                      point_to_segment(a, p, q), between_middles(p, q, a, b)});
  }
  return least;
}

}  // namespace fpssim::testing
