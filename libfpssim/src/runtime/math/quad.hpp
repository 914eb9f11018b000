// Four numbers at once, with no branch to mispredict. Each lane gives the bits that one float
// would, and every processor has the instructions, so nothing is chosen at run time.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/math/vec3.hpp"

namespace fpssim {

using Quad = float __attribute__((vector_size(16)));
// Comparisons give one of these, with all ones in the lanes where they hold.
using WholeQuad = int32_t __attribute__((vector_size(16)));

inline Quad quad(float value) { return Quad{value, value, value, value}; }
inline Quad min(Quad a, Quad b) { return b < a ? b : a; }
inline Quad max(Quad a, Quad b) { return a < b ? b : a; }
inline Quad clamp(Quad value, float low, float high) {
  return min(max(value, quad(low)), quad(high));
}
inline Quad magnitude(Quad x) {
  return std::bit_cast<Quad>(std::bit_cast<WholeQuad>(x) & INT32_MAX);
}

// A bit for each lane in which a comparison held.
inline uint32_t bits_of(WholeQuad held) {
#if defined(__SSE2__)
  return __builtin_ia32_movmskps(std::bit_cast<Quad>(held));
#else
  held &= WholeQuad{1, 2, 4, 8};
  return held[0] | held[1] | held[2] | held[3];
#endif
}

struct Vec3Quad {
  Quad x;
  Quad y;
  Quad z;

  Vec3 operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }
};

inline Vec3Quad quad(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  return {Quad{a.x, b.x, c.x, d.x}, Quad{a.y, b.y, c.y, d.y}, Quad{a.z, b.z, c.z, d.z}};
}
inline Vec3Quad quad(const Vec3& a) { return {quad(a.x), quad(a.y), quad(a.z)}; }

inline Vec3Quad operator+(const Vec3Quad& a, const Vec3Quad& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec3Quad operator-(const Vec3Quad& a, const Vec3Quad& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vec3Quad operator*(const Vec3Quad& a, Quad s) { return {a.x * s, a.y * s, a.z * s}; }
inline Vec3Quad max(const Vec3Quad& a, const Vec3Quad& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
inline Vec3Quad either(WholeQuad held, const Vec3Quad& if_so, const Vec3Quad& otherwise) {
  return {held ? if_so.x : otherwise.x, held ? if_so.y : otherwise.y, held ? if_so.z : otherwise.z};
}

inline Quad dot(const Vec3Quad& a, const Vec3Quad& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3Quad cross(const Vec3Quad& a, const Vec3Quad& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Quad length_squared(const Vec3Quad& a) { return dot(a, a); }
inline Vec3Quad horizontal(const Vec3Quad& a) { return {a.x, a.y, Quad{}}; }
inline Vec3Quad vertical(Quad z) { return {Quad{}, Quad{}, z}; }

}  // namespace fpssim
