#include "runtime/sim/space/hit_shapes.hpp"

#include <algorithm>

#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {

std::optional<SolidHit> on_own_side(const SimView& sim, const Capsule& core, const Ray& ray,
                                    const SolidHit& hit, uint32_t mask,
                                    const std::optional<Flight>& flight) {
  const auto counts = [&](float distance) {
    const Vec3 point = ray.at(distance);
    Ray line = ray_between(nearest_in(core, point), point);
    if (line.length == 0) return true;
    // A point on a surface is on neither side of it.
    line.length += 4 * sim.geometry().slop;
    if (!flight || ray.length == 0) return !is_covered(sim, line, mask);
    const float ago = max(1 - distance / ray.length, 0);
    line.origin -= flight->target_moved * ago;
    return !was_covered(sim, line, mask, ago);
  };
  if (counts(hit.distance)) return hit;

  // The ray may go on, past a corner or through a window, into a part that counts.
  constexpr int steps = 8;
  constexpr int halvings = 7;
  float end = min(hit.exit, ray.length);
  if (const auto inner = raycast(capsule_solid(core), ray.origin, ray.direction, end))
    end = max(inner->distance, hit.distance);
  float step = (end - hit.distance) / steps;
  for (int i = 1; i <= steps; ++i) {
    float first = hit.distance + step * static_cast<float>(i);
    if (!counts(first)) continue;
    for (int halving = 0; halving < halvings; ++halving) {
      step *= 0.5F;
      if (counts(first - step)) first -= step;
    }
    return SolidHit{first, Vec3{} - ray.direction, hit.exit};
  }
  return std::nullopt;
}

bool may_be_cut(const SimView& sim, const Solid& shape, const Capsule& core, Vec3 eye,
                uint32_t mask) {
  const Bounds box = grown(merged(bounds_of(shape), bounds_of(core)), body_skin);
  bool has_object = false;
  for_each_prop(sim, box, mask, [&](uint32_t) { has_object = true; });
  for_each_platform(sim, box, [&](const MovingMesh&) { has_object = true; });
  if (has_object) return true;
  const TriangleMesh& level = sim.geometry().opaque;
  uint32_t* ids = sim.scratch.triangle_ids.data();
  return std::any_of(ids, ids + level.gather_crossing(box, mask, ids), [&](uint32_t id) {
    const Triangle& face = level.triangles()[id];
    const Vec3 away = dot(face.normal, eye - face.a) > 0 ? -face.normal : face.normal;
    const float farthest =
        max(farthest_along(shape, away), farthest_along(capsule_solid(core), away));
    return farthest - dot(away, face.a) > 4 * sim.geometry().slop;
  });
}

bool crowds(const Solid& shape, const Capsule& shooter) {
  return overlaps(bounds_of(shape), bounds_of(shooter));
}

bool is_spared(const Solid& shape, const Capsule& core, const Ray& ray, const Capsule& shooter,
               Vec3 ahead) {
  return crowds(shape, shooter) &&
         dot(normalized(horizontal(ahead)), core.feet - shooter.feet) < body_skin &&
         !raycast(capsule_solid(core), ray.origin, ray.direction, unlimited);
}

}  // namespace fpssim
