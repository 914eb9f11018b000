// Double-precision vectors for reference answers, apart from the library's own maths.
#pragma once

#include <cmath>
#include <numbers>

namespace fpssim::testing {

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Point operator*(Point a, double s) { return {a.x * s, a.y * s, a.z * s}; }
inline double inner(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Point outer(Point a, Point b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double norm(Point a) { return std::sqrt(inner(a, a)); }
inline double flat_norm(Point a) { return std::sqrt(a.x * a.x + a.y * a.y); }

inline double sine(double degrees) { return std::sin(degrees * std::numbers::pi / 180); }
inline double cosine(double degrees) { return std::cos(degrees * std::numbers::pi / 180); }
inline double tangent(double degrees) { return sine(degrees) / cosine(degrees); }

inline Point turned(Point p, double degrees) {
  const double c = cosine(degrees);
  const double s = sine(degrees);
  return {p.x * c - p.y * s, p.x * s + p.y * c, p.z};
}

}  // namespace fpssim::testing
