// Rays against what gives cover: the level, props and platforms.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

struct Ray {
  Vec3 origin;
  Vec3 direction;  // of unit length
  float length = 0;

  Vec3 at(float distance) const { return origin + direction * distance; }
};

FPSSIM_INLINE Ray ray_between(Vec3 from, Vec3 to) {
  return {from, normalized(to - from, unit_z), distance(from, to)};
}

struct TraceHit {
  float distance = 0;
  Vec3 point;
  Vec3 normal;
  uint32_t slot = no_slot;
  uint32_t object = 0;
  uint32_t layers = 0;
  Vec3 direction;  // of the ray
};

// A prop may rest a hair inside a surface, so it is hit first only if it is this much nearer.
inline float prop_lead(const SimView& sim) { return 20 * sim.geometry().slop; }

// The first cover in the way. A ray `in_flight` was flown during this tick, while things moved.
std::optional<TraceHit> trace_cover(const SimView& sim, const Ray& ray, uint32_t mask,
                                    bool in_flight = false);

// Whether anything but an actor is in the way of a body.
bool is_obstructed(const SimView& sim, const Ray& ray, uint32_t mask);
// The same for a shot or for sight, which pass through clips.
bool is_covered(const SimView& sim, const Ray& ray, uint32_t mask, uint32_t ignored_prop_id = 0);
// The same, `ago` ticks before the end of this one. Above 0, it is for projectiles in flight only.
bool was_covered(const SimView& sim, const Ray& ray, uint32_t mask, float ago);

// As `is_covered`, for several rays that lie close together. The face that stopped one mostly
// stops the next, and is tried first.
class CoverTest {
 public:
  CoverTest(const SimView& sim, uint32_t mask) : sim_(sim), mask_(mask) {}

  bool covers(const Ray& ray);
  // Of the level; null if none has stopped a ray.
  const Triangle* last_face() const { return last_face_; }

 private:
  const SimView& sim_;
  uint32_t mask_;
  const Triangle* last_face_ = nullptr;
};

// Whether a clear line leads from the point to the nearest part, middle, top or foot of a core.
bool reaches_body(const SimView& sim, Vec3 from, const Capsule& core, uint32_t mask);
// The same for a prop's nearest part, middle or top.
bool reaches_prop(const SimView& sim, Vec3 from, uint32_t index, uint32_t mask);

}  // namespace fpssim
