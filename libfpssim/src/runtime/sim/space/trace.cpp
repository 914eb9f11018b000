
#include "runtime/sim/space/trace.hpp"

#include "runtime/sim/space/hit_shapes.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

// Visits the actors near the ray, stretch by stretch, for as long as `length` lasts. The visitor
// may shorten it, and may see an actor more than once.
template <class Visit>
void for_each_along(const SimView& sim, const Ray& ray, float margin, const float& length,
                    Visit&& visit) {
  const ActorGrid& grid = sim.scratch.grid;
  if (!grid.active()) return for_each_near(sim, {}, visit);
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
    for_each_near(sim, grown(segment_bounds(start, end), margin + 0.01F), visit);
  }
}

// Whether the ray comes from the ignored actor, and the target is behind that.
bool is_behind_shooter(const SimView& sim, const Solid& shape, const Capsule& core, const Ray& ray,
                       const Filter& filter) {
  const uint32_t slot = sim.slot_of(filter.ignored_id);
  if (slot == no_slot || !sim.actor(slot).alive()) return false;
  const Capsule shooter = body_of(sim, slot);
  if (!crowds(shape, shooter)) return false;
  // A shot at one's own feet flies backward from the muzzle.
  if (filter.kind != RayKind::look)
    return is_spared(shape, core, ray, shooter, forward_axis(sin_cos(sim.actor(slot).yaw)));
  return length(horizontal(ray.origin - shooter.feet)) <= shooter.radius &&
         is_spared(shape, core, ray, shooter, ray.direction);
}

// Seen from an actor that has moved, a flight is another straight line. A hit beyond `limit` may be
// left out.
std::optional<SolidHit> hit_actor(const SimView& sim, uint32_t slot, const Ray& ray, float limit,
                                  const Filter& filter) {
  const bool in_flight = filter.kind == RayKind::flight;
  const Vec3 moved = in_flight ? sim.scratch.actor_ticks[slot].moved : Vec3{};
  const Ray own = moved == Vec3{} ? ray : ray_between(ray.origin + moved, ray.at(ray.length));
  const Vec3 offset = sim.actor(slot).motion.position - own.origin;
  const float aside = offset.x * own.direction.y - offset.y * own.direction.x;
  const BodyParams& body = sim.params(slot).body;
  if (std::fabs(aside) > sideways_reach(body)) return std::nullopt;
  // A rising ray may be overhead before it gets there.
  const float way = dot(horizontal(offset), own.direction) - sideways_reach(body);
  if (way > 0 && own.direction.z > 0 &&
      way * own.direction.z > offset.z + max(body.height, body.hit_box.z) + 0.01F)
    return std::nullopt;

  const Solid shape = hit_shape_of(sim, slot);
  std::optional<SolidHit> hit = raycast(shape, own.origin, own.direction, own.length);
  const float scale = own.length > 0 ? ray.length / own.length : 1;
  if (!hit || hit->distance * scale > limit) return std::nullopt;
  const Capsule core = core_of(sim, slot);
  if (is_behind_shooter(sim, shape, core, own, filter)) return std::nullopt;
  hit = on_own_side(sim, core, own, *hit, filter.mask,
                    in_flight ? std::optional(Flight{moved}) : std::nullopt);
  if (hit) hit->distance *= scale;
  return hit;
}

}  // namespace

std::optional<TraceHit> trace(const SimView& sim, const Ray& ray, const Filter& filter) {
  const bool in_flight = filter.kind == RayKind::flight;
  std::optional<TraceHit> best = trace_cover(sim, ray, filter.mask, in_flight);
  float length = best ? best->distance : ray.length;
  for_each_along(sim, ray, in_flight ? sim.scratch.longest_move : 0, length, [&](uint32_t slot) {
    const uint32_t id = sim.actor(slot).id;
    const uint32_t layers = sim.params(slot).body.layers;
    if (id == filter.ignored_id || (layers & filter.mask) == 0) return;
    const auto hit = hit_actor(sim, slot, ray, best ? length : unlimited, filter);
    if (!hit || std::pair(hit->distance, id) <= std::pair(filter.passed.distance, filter.passed.id))
      return;
    const bool wins_tie = best && best->slot != no_slot && id < sim.actor(best->slot).id;
    if (best && (hit->distance > length || (hit->distance == length && !wins_tie))) return;
    length = hit->distance;
    best = TraceHit{length, ray.at(length), hit->normal, slot, 0, layers, ray.direction};
  });
  return best;
}

bool is_behind_an_actor(const SimView& sim, const Ray& ray, uint32_t slot, uint32_t target,
                        uint32_t mask) {
  const Filter filter{mask, sim.actor(slot).id};
  float length = ray.length;
  for_each_along(sim, ray, 0, length, [&](uint32_t other) {
    const BodyParams& body = sim.params(other).body;
    if (length < 0 || other == slot || other == target || !body.solid || (body.layers & mask) == 0)
      return;
    const auto hit = hit_actor(sim, other, ray, ray.length, filter);
    if (hit && hit->distance < ray.length) length = -1;
  });
  return length < 0;
}

}  // namespace fpssim
