// Where an actor's body, hit shape and eye are.
#pragma once

#include "geometry/solid.hpp"
#include "sim/sim.hpp"

namespace fpssim {

inline Capsule body_of(const Sim& sim, uint32_t slot) {
  const BodyParams& body = sim.params(slot).body;
  const Motion& motion = sim.actor(slot).motion;
  return {motion.position, body.radius, body_height(body, motion.crouched != 0)};
}

inline float crouch_scale(const Sim& sim, uint32_t slot) {
  return body_scale(sim.params(slot).body, sim.actor(slot).motion.crouched != 0);
}

inline Vec3 eye_of(const Sim& sim, uint32_t slot) {
  return sim.actor(slot).motion.position +
         vertical(sim.params(slot).body.eye_height * crouch_scale(sim, slot));
}

// The middle of its hit shape.
inline Vec3 middle_of(const Sim& sim, uint32_t slot) {
  const BodyParams& body = sim.params(slot).body;
  const float height = body.hit_box.z > 0 ? body.hit_box.z : body.height;
  return sim.actor(slot).motion.position + vertical(0.5F * height * crouch_scale(sim, slot));
}

inline Solid hit_shape_of(const Sim& sim, uint32_t slot) {
  const Vec3 box = sim.params(slot).body.hit_box;
  if (box.z <= 0) return capsule_solid(body_of(sim, slot));
  return box_solid(middle_of(sim, slot), {box.x, box.y, box.z * crouch_scale(sim, slot)},
                   sin_cos(sim.actor(slot).yaw));
}

}  // namespace fpssim
