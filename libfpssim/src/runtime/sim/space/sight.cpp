
#include "runtime/sim/space/sight.hpp"

#include "runtime/sim/space/hit_shapes.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

constexpr std::array body_parts{BodyPart::middle, BodyPart::head, BodyPart::left, BodyPart::right};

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
  const Solid shape = hit_shape_of(sim, target);
  CoverTest cover(sim, mask);
  for (const BodyPart part : body_parts) {
    const Ray ray = ray_between(eye, point_on(sim, target, part, eye));
    const std::optional<Ray> line = clear_line(sim, target, shape, ray, mask, cover);
    if (line && !is_behind_an_actor(sim, *line, slot, target, mask)) return part;
  }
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
