#include "sim/trace.hpp"

#include "sim/objects.hpp"
#include "sim/shapes.hpp"

namespace fpssim {
namespace {

// Visits the actors near the ray, stretch by stretch, for as long as `length` lasts. The visitor
// may shorten it, and may see an actor more than once.
template <class Visit>
void for_each_along(const Sim& sim, const Ray& ray, float margin, const float& length,
                    Visit&& visit) {
  const ActorGrid& grid = sim.scratch.grid;
  if (!grid.active()) return sim.for_each_near({}, visit);
  const Bounds extent = grown(grid.extent(), margin);
  float leave = length;
  for (int axis = 0; axis < 2; ++axis) {
    const float rate = ray.direction[axis];
    if (rate == 0) continue;
    leave =
        min(leave, ((rate > 0 ? extent.high[axis] : extent.low[axis]) - ray.origin[axis]) / rate);
  }
  const float stretch = max(2 * grid.cell_size(), leave / 256);
  for (int i = 0; static_cast<float>(i) * stretch <= min(leave, length); ++i) {
    const float from = static_cast<float>(i) * stretch;
    const Vec3 start = ray.origin + ray.direction * from;
    const Vec3 end = ray.origin + ray.direction * min(from + stretch, length);
    sim.for_each_near(grown(segment_bounds(start, end), margin + 0.01F), visit);
  }
}

std::optional<SolidHit> hit_actor(const Sim& sim, uint32_t slot, const Ray& ray) {
  const Vec3 offset = sim.actor(slot).motion.position - ray.origin;
  const float reach = sideways_reach(sim.params(slot).body);
  const float aside = offset.x * ray.direction.y - offset.y * ray.direction.x;
  if (std::fabs(aside) > reach) return std::nullopt;
  return raycast(hit_shape_of(sim, slot), ray.origin, ray.direction, ray.length);
}

// Seen from the moving actor, the flight is another straight line.
std::optional<SolidHit> hit_moving_actor(const Sim& sim, uint32_t slot, const Ray& ray) {
  const Vec3 moved = sim.scratch.turns[slot].moved;
  if (moved == Vec3{}) return hit_actor(sim, slot, ray);
  const Ray relative = ray_between(ray.origin + moved, ray.origin + ray.direction * ray.length);
  std::optional<SolidHit> hit = hit_actor(sim, slot, relative);
  if (hit && hit->distance > 0) hit->distance *= ray.length / relative.length;
  return hit;
}

std::optional<Strike> trace_mesh(const MovingMesh& moving, const Ray& ray, uint32_t mask) {
  const TriangleMesh& mesh = *moving.mesh;
  const std::optional<RayHit> hit =
      mesh.raycast(ray.origin - moving.offset, ray.direction, ray.length, mask);
  if (!hit) return std::nullopt;
  const Triangle& triangle = mesh.triangles()[hit->triangle];
  const Vec3 normal =
      dot(triangle.normal, ray.direction) > 0 ? Vec3{} - triangle.normal : triangle.normal;
  return Strike{hit->distance, {}, normal, no_slot, moving.owner.object, triangle.layers};
}

// Improves on `best` with the props and platforms.
void trace_objects(const Sim& sim, Ray ray, uint32_t mask, std::optional<Strike>& best) {
  if (sim.model.objects.props.empty() && sim.objects().platforms.empty()) return;
  if (best) ray.length = best->distance;
  const Bounds box =
      grown(segment_bounds(ray.origin, ray.origin + ray.direction * ray.length), 0.01F);
  const auto keep = [&](const std::optional<Strike>& strike) {
    if (strike && (!best || strike->distance < best->distance)) best = strike;
  };
  for_each_prop(sim, box, mask, [&](uint32_t index) {
    const PropSpec& prop = sim.model.objects.props[index];
    if (const auto hit = raycast(prop_solid(sim, index), ray.origin, ray.direction, ray.length)) {
      keep(Strike{hit->distance, {}, hit->normal, no_slot, prop.id, prop.params.layers});
    }
  });
  for_each_platform(sim, box,
                    [&](const MovingMesh& moving) { keep(trace_mesh(moving, ray, mask)); });
}

bool is_blocked(const Sim& sim, const TriangleMesh& level, const Ray& ray, uint32_t mask) {
  if (level.blocks(ray.origin, ray.direction, ray.length, mask)) return true;
  std::optional<Strike> strike;
  trace_objects(sim, ray, mask, strike);
  return strike.has_value();
}

}  // namespace

std::optional<Strike> trace(const Sim& sim, const Ray& ray, const Filter& filter) {
  std::optional<Strike> best = trace_mesh({&sim.geometry().opaque_mesh()}, ray, filter.mask);
  trace_objects(sim, ray, filter.mask, best);
  float length = best ? best->distance : ray.length;
  const float margin = filter.in_flight ? sim.scratch.longest_move : 0;
  for_each_along(sim, ray, margin, length, [&](uint32_t slot) {
    const uint32_t id = sim.actor(slot).id;
    const uint32_t layers = sim.params(slot).body.layers;
    if (id == filter.ignored_id || (layers & filter.mask) == 0) return;
    const auto hit =
        filter.in_flight ? hit_moving_actor(sim, slot, ray) : hit_actor(sim, slot, ray);
    if (!hit) return;
    const bool wins_tie = best && best->slot != no_slot && id < sim.actor(best->slot).id;
    if (best && (hit->distance > length || (hit->distance == length && !wins_tie))) return;
    best = Strike{hit->distance, {}, hit->normal, slot, 0, layers};
    length = hit->distance;
  });
  if (best) {
    best->point = ray.origin + ray.direction * best->distance;
    best->direction = ray.direction;
  }
  return best;
}

bool is_obstructed(const Sim& sim, const Ray& ray, uint32_t mask) {
  return is_blocked(sim, sim.geometry().mesh, ray, mask);
}

bool is_covered(const Sim& sim, const Ray& ray, uint32_t mask) {
  return is_blocked(sim, sim.geometry().opaque_mesh(), ray, mask);
}

bool has_line_of_sight(const Sim& sim, uint32_t slot, uint32_t target, uint32_t mask) {
  Ray ray = ray_between(eye_of(sim, slot), middle_of(sim, target));
  if (const auto hit = hit_actor(sim, target, ray)) ray.length = hit->distance;
  if (is_covered(sim, ray, mask)) return false;
  float length = ray.length;
  for_each_along(sim, ray, 0, length, [&](uint32_t other) {
    const BodyParams& body = sim.params(other).body;
    if (length < 0 || other == slot || other == target || !body.solid || (body.layers & mask) == 0)
      return;
    const auto hit = hit_actor(sim, other, ray);
    if (hit && hit->distance < ray.length) length = -1;
  });
  return length >= 0;
}

}  // namespace fpssim
