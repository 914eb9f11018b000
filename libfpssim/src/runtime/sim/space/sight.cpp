
#include "runtime/sim/space/sight.hpp"

#include "runtime/sim/space/hit_shapes.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

constexpr std::array body_parts{BodyPart::middle, BodyPart::head, BodyPart::left, BodyPart::right};

// Counted from 1: the level's triangle that last lay between two places near these, in any world.
uint32_t& last_blocker(const SimView& sim, Vec3 eye, Vec3 feet) {
  const auto cell = [](float metres) {
    return static_cast<uint32_t>(static_cast<int32_t>(0.5F * metres));
  };
  uint32_t key = 0;
  for (const float metres : {eye.x, eye.y, eye.z, feet.x, feet.y, feet.z})
    key = (key + cell(metres)) * 0x9e37'79b1U;
  return sim.scratch.blockers[(key >> 16U) & (sim.scratch.blockers.size() - 1)];
}

// Whether the face is sure to stop every ray from the eye to the `body` before it reaches the
// `shape`. The margins are far above rounding, so the rays themselves would say the same.
bool casts_shadow_on(const Triangle& face, Vec3 eye, const Bounds& body, const Bounds& shape,
                     float slop) {
  const auto is_beyond = [&](const Bounds& box, Vec3 normal, Vec3 point, float margin) {
    const Vec3 size = extent(box) * 0.5F + splat(margin);
    return dot(normal, centre(box) - point) > std::fabs(normal.x) * size.x +
                                                  std::fabs(normal.y) * size.y +
                                                  std::fabs(normal.z) * size.z;
  };
  const float gap = dot(face.normal, face.a - eye);
  const float side = gap > 0 ? 1 : -1;
  const float least = 1000 * slop;
  if (gap * side < least || !is_beyond(shape, face.normal * side, face.a, least)) return false;
  const float margin = least + 0.005F * distance(eye, centre(body));
  const std::array corners{face.a - eye, face.b - eye, face.c - eye, face.a - eye};
  const float winding =
      dot(cross(face.b - face.a, face.c - face.a), face.normal) > 0 ? side : -side;
  for (size_t i = 0; i < 3; ++i) {
    if (!is_beyond(body, cross(corners[i], corners[i + 1] - corners[i]) * winding, eye, margin))
      return false;
  }
  return true;
}

// Round its hit shape, whichever way it faces.
Bounds any_hit_shape_of(const SimView& sim, uint32_t slot) {
  const float reach = sideways_reach(sim.params(slot).body);
  const Vec3 feet = sim.actor(slot).motion.position;
  return grown(segment_bounds(feet, feet + vertical(hit_height(sim, slot))), {reach, reach, 0});
}

// The stretch of a ray that leads to the target's hit shape, if no cover is in the way.
std::optional<Ray> clear_line(const SimView& sim, uint32_t target, const Solid& shape, Ray ray,
                              uint32_t mask, CoverTest& cover) {
  // Most who are hidden are so well before their hit shape, and cost this one ray.
  const auto outer = raycast(shape, ray.origin, ray.direction, ray.length);
  const float outside = outer ? outer->distance : ray.length;
  if (cover.covers({ray.origin, ray.direction, outside})) return std::nullopt;
  if (!outer) return ray;
  const auto hit = on_own_side(sim, core_of(sim, target), ray, *outer, mask);
  if (!hit) return std::nullopt;
  ray.length = hit->distance;
  if (ray.length > outside && cover.covers(ray)) return std::nullopt;
  return ray;
}

}  // namespace

Vec3 point_on(const SimView& sim, uint32_t target, BodyPart part, Vec3 eye) {
  if (part == BodyPart::middle) return middle_of(sim, target);
  // The other parts lie within both the body and its hit box: no wall cuts them off, and a shot at
  // one hits.
  const BodyParams& body = sim.params(target).body;
  const bool is_boxed = body.hit_box.z > 0;
  const float top = is_boxed ? min(body.hit_box.z, body.height) : body.height;
  const float radius =
      is_boxed ? min(0.5F * min(body.hit_box.x, body.hit_box.y), body.radius) : body.radius;
  const Vec3 feet = sim.actor(target).motion.position;
  const float scale = crouch_scale(sim, target);
  if (part == BodyPart::head) return feet + vertical((top - min(radius, top) / 3) * scale);
  const Vec3 left = normalized(cross(unit_z, feet - eye), {0, 1, 0}) * (0.85F * radius);
  return nearest_in(core_of(sim, target),
                    feet + vertical(0.5F * top * scale) + (part == BodyPart::left ? left : -left));
}

std::optional<BodyPart> visible_part(const SimView& sim, uint32_t slot, uint32_t target,
                                     uint32_t mask) {
  const Vec3 eye = eye_of(sim, slot);
  const std::span<const Triangle> faces = sim.geometry().opaque.triangles();
  uint32_t& blocker = last_blocker(sim, eye, sim.actor(target).motion.position);
  if (blocker - 1 < faces.size() && (faces[blocker - 1].layers & mask) != 0) {
    const Bounds body = merged(bounds_of(body_of(sim, target)), middle_of(sim, target));
    if (casts_shadow_on(faces[blocker - 1], eye, body, merged(body, any_hit_shape_of(sim, target)),
                        sim.geometry().slop))
      return std::nullopt;
  }
  const Solid shape = hit_shape_of(sim, target);
  CoverTest cover(sim, mask);
  for (const BodyPart part : body_parts) {
    const Ray ray = ray_between(eye, point_on(sim, target, part, eye));
    const std::optional<Ray> line = clear_line(sim, target, shape, ray, mask, cover);
    if (line && !is_behind_an_actor(sim, *line, slot, target, mask)) return part;
  }
  if (const Triangle* face = cover.last_face())
    blocker = static_cast<uint32_t>(face - faces.data()) + 1;
  return std::nullopt;
}

bool is_in_view(const SimView& sim, uint32_t slot, uint32_t target, const Looking& looking) {
  const Vec3 eye = eye_of(sim, slot);
  const Vec3 way = middle_of(sim, target) - eye;
  const float ahead = dot(way, forward_axis(sin_cos(sim.actor(slot).yaw)));
  return length_squared(way) <= square(looking.range) &&
         (looking.fov >= 360 || ahead >= sin_cos(looking.fov / 2).cos * length(horizontal(way))) &&
         is_partly_uncovered(sim, eye, target, looking.mask);
}

bool is_partly_uncovered(const SimView& sim, Vec3 eye, uint32_t target, uint32_t mask) {
  CoverTest cover(sim, mask);
  return std::ranges::any_of(body_parts, [&](BodyPart part) {
    return !cover.covers(ray_between(eye, point_on(sim, target, part, eye)));
  });
}

}  // namespace fpssim
