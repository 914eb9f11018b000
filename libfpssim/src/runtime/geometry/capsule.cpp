#include "runtime/geometry/capsule.hpp"

namespace fpssim {
namespace {

struct EdgeOffsets {
  Vec3Quad point;
  Vec3Quad to_axis;
};

EdgeOffsets offsets_from(const Edges& edges, Vec3 bottom, float axis_length) {
  const Vec3Quad& edge = edges.along;
  const Vec3Quad from = quad(bottom) - edges.start;
  const Quad run = length_squared(horizontal(edge));
  const Quad whole = run + edge.z * edge.z;
  // Closest as seen from above; then, if that passes over or under the axis, closest to its end.
  Quad t = run > whole * 1e-12F ? clamp(dot(horizontal(from), edge) / run, 0, 1) : Quad{};
  const Quad height = edge.z * t - from.z;
  const Quad to_end =
      clamp(dot(from + vertical(clamp(height, 0, axis_length)), edge) / whole, 0, 1);
  t = ((height < 0) | (height > axis_length)) ? to_end : t;
  Vec3Quad to_axis = from - edge * t;
  to_axis.z += clamp(-to_axis.z, 0, axis_length);
  // On a long edge, rounding in t would tilt the normal along it and brake a slide.
  to_axis = either((t > 0) & (t < 1), to_axis - edge * (dot(to_axis, edge) / whole), to_axis);
  return {edges.start + edge * t, to_axis};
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
  const Edges edges(triangle);
  const Vec3Quad& edge = edges.along;
  const Vec3Quad from = quad(capsule.bottom() + move * 0.5F) - edges.start;
  const WholeQuad is_within = dot(cross(edge, from), quad(triangle.normal)) >= 0;
  const Vec3Quad away = from - edge * (dot(from, edge) / length_squared(edge));
  const Quad size_squared = length_squared(away);
  const Quad least = size_squared + min(away.z * capsule.axis_length(), Quad{}) -
                     0.5F * magnitude(dot(away, quad(move)));
  return bits_of(~is_within & (least > 0) & (least * least > square(clearance) * size_squared)) !=
         0;
}

Separation separation(const Capsule& capsule, const Triangle& triangle) {
  const std::optional<Separation> face = face_separation(capsule, triangle);
  return face ? *face : border_separation(capsule, triangle);
}

Separation border_separation(const Capsule& capsule, const Triangle& triangle) {
  const EdgeOffsets offsets =
      offsets_from(Edges(triangle), capsule.bottom(), capsule.axis_length());
  const Quad sizes = length_squared(offsets.to_axis);
  int nearest = sizes[1] < sizes[0] ? 1 : 0;
  nearest = sizes[2] < min(sizes[0], sizes[1]) ? 2 : nearest;
  const Vec3 point = offsets.point[nearest];
  const float gap = length(offsets.to_axis[nearest]) - capsule.radius;
  const Vec3 normal = normalized(offsets.to_axis[nearest], triangle.normal);
  // Squarely over a seam, rounding can put the point outside both triangles.
  if (length_squared(cross(normal, triangle.normal)) < 1e-9F) {
    const bool front = dot(normal, triangle.normal) > 0;
    return {gap, front ? triangle.normal : Vec3{} - triangle.normal, point, true};
  }
  return {gap, normal, point, false};
}

}  // namespace fpssim
