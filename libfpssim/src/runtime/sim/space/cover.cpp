#include "runtime/sim/space/cover.hpp"

#include <algorithm>

#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

// When a ray's start and its end are, in ticks before the end of this one.
struct Timing {
  float start = 0;
  float end = 0;
};

std::optional<TraceHit> trace_mesh(const MovingMesh& moving, const Ray& ray, uint32_t mask) {
  const TriangleMesh& mesh = *moving.mesh;
  const std::optional<RayHit> hit =
      mesh.raycast(ray.origin - moving.offset, ray.direction, ray.length, mask);
  if (!hit) return std::nullopt;
  const Triangle& triangle = mesh.triangles()[hit->triangle];
  const Vec3 normal =
      dot(triangle.normal, ray.direction) > 0 ? Vec3{} - triangle.normal : triangle.normal;
  return TraceHit{hit->distance, {}, normal, no_slot, moving.owner.object, triangle.layers};
}

std::optional<TraceHit> trace_prop(const SimView& sim, uint32_t index, const Ray& ray) {
  const auto hit = raycast(prop_solid(sim, index), ray.origin, ray.direction, ray.length);
  if (!hit) return std::nullopt;
  const PropSpec& prop = sim.model.objects.props[index];
  return TraceHit{hit->distance, {}, hit->normal, no_slot, prop.id, prop.params.layers};
}

// Seen from an object that has moved, the ray is another straight line. The strike's `point` is how
// far the face went on afterward: a blast has to stay in front of it.
template <class Trace>
std::optional<TraceHit> trace_moving(const SimView& sim, const Ray& ray, Timing timing, Vec3 moved,
                                     Trace trace_it) {
  if (moved == Vec3{}) return trace_it(ray);
  const Ray relative =
      ray_between(ray.origin + moved * timing.start, ray.at(ray.length) + moved * timing.end);
  // Rounding must not leave a gap between one tick's stretch and the next.
  std::optional<TraceHit> strike =
      trace_it({relative.origin, relative.direction, relative.length + 4 * sim.geometry().slop});
  if (!strike) return std::nullopt;
  const float share = strike->distance < relative.length ? strike->distance / relative.length : 1;
  strike->distance = share * ray.length;
  strike->point = strike->normal * (max(dot(strike->normal, moved), 0) * (1 - share));
  return strike;
}

// Improves on `best` with the platforms and props.
void trace_objects(const SimView& sim, const Ray& ray, uint32_t mask, Timing timing,
                   uint32_t ignored_prop_id, std::optional<TraceHit>& best) {
  if (sim.model.objects.props.empty() && sim.objects().platforms.empty()) return;
  const bool is_past = timing.start > 0;
  const Bounds box = grown(segment_bounds(ray.origin, ray.at(best ? best->distance : ray.length)),
                           0.01F + (is_past ? sim.scratch.longest_move : 0));
  for_each_platform(sim, box, [&](const MovingMesh& moving) {
    const Vec3 moved = is_past ? moving.owner.velocity * sim.model.dt : Vec3{};
    const auto strike = trace_moving(sim, ray, timing, moved,
                                     [&](const Ray& own) { return trace_mesh(moving, own, mask); });
    if (strike && (!best || strike->distance < best->distance)) best = strike;
  });
  float limit = best ? best->distance - prop_lead(sim) : unlimited;
  for_each_prop(sim, box, mask, [&](uint32_t index) {
    if (index + 1 == ignored_prop_id) return;
    const auto strike = trace_moving(sim, ray, timing, is_past ? prop_move(sim, index) : Vec3{},
                                     [&](const Ray& own) { return trace_prop(sim, index, own); });
    if (!strike || strike->distance >= limit) return;
    best = strike;
    limit = strike->distance;
  });
}

bool is_blocked(const SimView& sim, const TriangleMesh& level, const Ray& ray, uint32_t mask,
                float ago = 0, uint32_t ignored_prop_id = 0) {
  if (level.blocks(ray.origin, ray.direction, ray.length, mask)) return true;
  std::optional<TraceHit> strike;
  trace_objects(sim, ray, mask, {ago, ago}, ignored_prop_id, strike);
  return strike.has_value();
}

bool crosses(const Ray& ray, const Triangle& face) {
  const float gap = dot(face.normal, face.a - ray.origin);
  const float closing = dot(face.normal, ray.direction);
  return gap * closing > 0 && std::fabs(gap) < std::fabs(closing) * ray.length &&
         covers(face, ray.at(gap / closing));
}

bool reaches_any(const SimView& sim, Vec3 from, std::initializer_list<Vec3> points, uint32_t mask,
                 uint32_t ignored_prop_id = 0) {
  return std::ranges::any_of(points, [&](Vec3 point) {
    return !is_covered(sim, ray_between(from, point), mask, ignored_prop_id);
  });
}

}  // namespace

std::optional<TraceHit> trace_cover(const SimView& sim, const Ray& ray, uint32_t mask,
                                    bool in_flight) {
  std::optional<TraceHit> best = trace_mesh({&sim.geometry().opaque}, ray, mask);
  trace_objects(sim, ray, mask, {in_flight ? 1.0F : 0.0F, 0}, 0, best);
  if (best) {
    best->point += ray.at(best->distance);
    best->direction = ray.direction;
  }
  return best;
}

bool is_obstructed(const SimView& sim, const Ray& ray, uint32_t mask) {
  return is_blocked(sim, sim.geometry().mesh, ray, mask);
}

bool is_covered(const SimView& sim, const Ray& ray, uint32_t mask, uint32_t ignored_prop_id) {
  return is_blocked(sim, sim.geometry().opaque, ray, mask, 0, ignored_prop_id);
}

bool was_covered(const SimView& sim, const Ray& ray, uint32_t mask, float ago) {
  return is_blocked(sim, sim.geometry().opaque, ray, mask, ago);
}

bool CoverTest::covers(const Ray& ray) {
  if (last_face_ != nullptr && crosses(ray, *last_face_)) return true;
  const TriangleMesh& level = sim_.geometry().opaque;
  if (const auto hit = level.raycast(ray.origin, ray.direction, ray.length, mask_)) {
    last_face_ = &level.triangles()[hit->triangle];
    return true;
  }
  std::optional<TraceHit> strike;
  trace_objects(sim_, ray, mask_, {}, 0, strike);
  return strike.has_value();
}

bool reaches_body(const SimView& sim, Vec3 from, const Capsule& core, uint32_t mask) {
  return reaches_any(sim, from,
                     {nearest_in(core, from), core.feet + vertical(0.5F * core.height),
                      core.feet + vertical(core.height), core.feet},
                     mask);
}

bool reaches_prop(const SimView& sim, Vec3 from, uint32_t index, uint32_t mask) {
  const Solid solid = prop_solid(sim, index);
  const Separation apart = separation({from, 0, 0}, solid);
  // Each is inside the prop, and so on its side of whatever it rests against.
  const Vec3 nearest =
      apart.point + (normalized(solid.centre - apart.point) - apart.normal) * prop_lead(sim);
  const Vec3 top = solid.centre + vertical(0.9F * (solid.half.z + solid.round_radius));
  return reaches_any(sim, from, {nearest, solid.centre, top}, mask, index + 1);
}

}  // namespace fpssim
