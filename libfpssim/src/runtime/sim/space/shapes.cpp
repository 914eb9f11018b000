#include "runtime/sim/space/shapes.hpp"

#include "runtime/sim/space/cover.hpp"

namespace fpssim {

Vec3 kept_on_own_side(const SimView& sim, uint32_t slot, Vec3 point) {
  const BodyParams& body = sim.params(slot).body;
  if (!body.solid) return point;
  Ray line = ray_between(capsule_solid(body_of(sim, slot)).centre, point);
  line.length += 4 * sim.geometry().slop;
  const std::optional<TraceHit> strike = trace_cover(sim, line, body.collision_mask);
  return strike ? line.at(max(strike->distance - body_skin, 0)) : point;
}

}  // namespace fpssim
