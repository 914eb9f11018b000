// Where an actor's body, hit shape and eye are.
#pragma once

#include "runtime/geometry/solid.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// A body is never this far inside a surface that blocks it, in metres.
inline constexpr float body_skin = 0.011F;

inline Capsule body_of(const BodyParams& body, const Motion& motion) {
  return {motion.position, body.radius, body_height(body, motion.crouched != 0)};
}

FPSSIM_INLINE Capsule body_of(const SimView& sim, uint32_t slot) {
  return body_of(sim.params(slot).body, sim.actor(slot).motion);
}

// What of a body is sure to be on one side of any such surface: all but its skin.
inline Capsule core_of(const SimView& sim, uint32_t slot) {
  const Capsule body = body_of(sim, slot);
  const float skin = sim.params(slot).body.solid ? body_skin : 0;
  return {body.feet + vertical(skin), body.radius - skin, body.height - 2 * skin};
}

inline float crouch_scale(const SimView& sim, uint32_t slot) {
  return body_scale(sim.params(slot).body, sim.actor(slot).motion.crouched != 0);
}

// The point, or the last before any cover on the way to it from the body's centre.
Vec3 kept_on_own_side(const SimView& sim, uint32_t slot, Vec3 point);

// The point on its axis that is `height` above the feet when it stands in the open.
FPSSIM_INLINE Vec3 point_at_height(const SimView& sim, uint32_t slot, float height) {
  const Vec3 point = sim.actor(slot).motion.position + vertical(height * crouch_scale(sim, slot));
  const bool is_inside = height > body_skin && height < sim.params(slot).body.height - body_skin;
  return is_inside ? point : kept_on_own_side(sim, slot, point);
}

FPSSIM_INLINE Vec3 eye_of(const SimView& sim, uint32_t slot) {
  return point_at_height(sim, slot, sim.params(slot).body.eye_height);
}

// The middle of its hit shape.
FPSSIM_INLINE Vec3 middle_of(const SimView& sim, uint32_t slot) {
  const BodyParams& body = sim.params(slot).body;
  return point_at_height(sim, slot, 0.5F * (body.hit_box.z > 0 ? body.hit_box.z : body.height));
}

// Of its hit shape, as it stands or crouches.
inline float hit_height(const SimView& sim, uint32_t slot) {
  const BodyParams& body = sim.params(slot).body;
  return (body.hit_box.z > 0 ? body.hit_box.z : body.height) * crouch_scale(sim, slot);
}

inline Solid hit_shape_of(const SimView& sim, uint32_t slot) {
  Vec3 box = sim.params(slot).body.hit_box;
  if (box.z <= 0) return capsule_solid(body_of(sim, slot));
  box.z *= crouch_scale(sim, slot);
  const Actor& actor = sim.actor(slot);
  return box_solid(actor.motion.position + vertical(0.5F * box.z), box, sin_cos(actor.yaw));
}

}  // namespace fpssim
