#pragma once

#include <cstdint>
#include <optional>

#include "runtime/math/bounds.hpp"

namespace fpssim {

// Solid from both sides: the normal's sign follows the winding and means nothing.
struct Triangle {
  Vec3 a;
  Vec3 b;
  Vec3 c;
  Vec3 normal;
  uint32_t layers = 1;
};

// Nothing for corners that enclose no area.
inline std::optional<Triangle> make_triangle(Vec3 a, Vec3 b, Vec3 c, uint32_t layers = 1) {
  // In double precision, where slivers still have an accurate normal.
  const WorldPoint u{double{b.x} - a.x, double{b.y} - a.y, double{b.z} - a.z};
  const WorldPoint v{double{c.x} - a.x, double{c.y} - a.y, double{c.z} - a.z};
  const WorldPoint n{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
  const double size = std::sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
  if (!(size > 1e-18)) return std::nullopt;
  return Triangle{a, b, c, to_local({n.x / size, n.y / size, n.z / size}, {}), layers};
}

constexpr Bounds bounds_of(const Triangle& t) {
  return {min(min(t.a, t.b), t.c), max(max(t.a, t.b), t.c)};
}

constexpr Triangle shifted(const Triangle& t, Vec3 by) {
  return {t.a + by, t.b + by, t.c + by, t.normal, t.layers};
}

}  // namespace fpssim
