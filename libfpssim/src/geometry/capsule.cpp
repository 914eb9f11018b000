#include "geometry/capsule.hpp"

namespace fpssim {
namespace {

struct EdgeOffset {
  Vec3 point;
  Vec3 to_axis;
};

EdgeOffset offset_from_edge(Vec3 bottom, float axis_length, Vec3 start, Vec3 end) {
  const Vec3 edge = end - start;
  const Vec3 from = bottom - start;
  const float run = length_squared(horizontal(edge));
  const float whole = run + square(edge.z);
  // Closest as seen from above; then, if that passes over or under the axis, closest to its end.
  float t = run > whole * 1e-12F ? clamp(dot(horizontal(from), edge) / run, 0, 1) : 0;
  const float height = edge.z * t - from.z;
  if (height < 0 || height > axis_length) {
    t = clamp(dot(from + vertical(clamp(height, 0, axis_length)), edge) / whole, 0, 1);
  }
  Vec3 to_axis = from - edge * t;
  to_axis.z += clamp(-to_axis.z, 0, axis_length);
  // On a long edge, rounding in t would tilt the normal along it and brake a slide.
  if (t > 0 && t < 1) to_axis -= edge * (dot(to_axis, edge) / whole);
  return {start + edge * t, to_axis};
}

}  // namespace

std::optional<Separation> face_separation(const Capsule& capsule, const Triangle& triangle) {
  const Vec3 bottom = capsule.bottom();
  const float axis_length = capsule.axis_length();
  float low = dot(triangle.normal, bottom - triangle.a);
  float high = low + triangle.normal.z * axis_length;
  Vec3 normal = triangle.normal;
  if (low + high < 0) {
    normal = Vec3{} - normal;
    low = -low;
    high = -high;
  }
  const float nearest = min(low, high);
  const Vec3 end = high < low ? bottom + vertical(axis_length) : bottom;
  const Vec3 probe = nearest < 0 ? bottom + vertical(axis_length * low / (low - high)) : end;
  if (!covers(triangle, probe)) return std::nullopt;
  return Separation{nearest - capsule.radius, normal, end - normal * nearest, true};
}

// The triangle lies behind the plane through any edge that faces a point outside that edge.
bool passes_outside(const Capsule& capsule, Vec3 move, const Triangle& triangle, float clearance) {
  const Vec3 middle = capsule.bottom() + move * 0.5F;
  const auto clears = [&](Vec3 start, Vec3 end) {
    const Vec3 edge = end - start;
    const Vec3 from = middle - start;
    if (dot(cross(edge, from), triangle.normal) >= 0) return false;
    const Vec3 away = from - edge * (dot(from, edge) / length_squared(edge));
    const float size_squared = length_squared(away);
    const float least =
        size_squared + min(away.z * capsule.axis_length(), 0) - 0.5F * std::fabs(dot(away, move));
    return least > 0 && square(least) > square(clearance) * size_squared;
  };
  return clears(triangle.a, triangle.b) || clears(triangle.b, triangle.c) ||
         clears(triangle.c, triangle.a);
}

Separation separation(const Capsule& capsule, const Triangle& triangle) {
  const std::optional<Separation> face = face_separation(capsule, triangle);
  return face ? *face : border_separation(capsule, triangle);
}

Separation border_separation(const Capsule& capsule, const Triangle& triangle) {
  const Vec3 bottom = capsule.bottom();
  const float axis_length = capsule.axis_length();
  EdgeOffset best = offset_from_edge(bottom, axis_length, triangle.a, triangle.b);
  for (const EdgeOffset& other : {offset_from_edge(bottom, axis_length, triangle.b, triangle.c),
                                  offset_from_edge(bottom, axis_length, triangle.c, triangle.a)}) {
    if (length_squared(other.to_axis) < length_squared(best.to_axis)) best = other;
  }
  const float gap = length(best.to_axis) - capsule.radius;
  const Vec3 normal = normalized(best.to_axis, triangle.normal);
  // Squarely over a seam, rounding can put the point outside both triangles.
  if (length_squared(cross(normal, triangle.normal)) < 1e-9F) {
    const bool front = dot(normal, triangle.normal) > 0;
    return {gap, front ? triangle.normal : Vec3{} - triangle.normal, best.point, true};
  }
  return {gap, normal, best.point, false};
}

}  // namespace fpssim
