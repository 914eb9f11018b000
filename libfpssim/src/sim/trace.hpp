// Rays against the level and everything in it.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

struct Ray {
  Vec3 origin;
  Vec3 direction;  // of unit length
  float length = 0;
};

inline Ray ray_between(Vec3 from, Vec3 to) {
  return {from, normalized(to - from, unit_z), distance(from, to)};
}

struct Filter {
  uint32_t mask = all_layers;
  uint32_t ignored_id = 0;
  // The ray stands for something that flew it during this tick, while the actors moved.
  bool in_flight = false;
};

struct Strike {
  float distance = 0;
  Vec3 point;
  Vec3 normal;
  uint32_t slot = no_slot;
  uint32_t object = 0;
  uint32_t layers = 0;
  Vec3 direction;  // of the ray
};

// The first thing in the way. On a tie the level comes first, then the lower id.
std::optional<Strike> trace(const Sim& sim, const Ray& ray, const Filter& filter);
// Whether anything but an actor is in the way of a body.
bool is_obstructed(const Sim& sim, const Ray& ray, uint32_t mask);
// The same for a shot or for sight, which pass through clips.
bool is_covered(const Sim& sim, const Ray& ray, uint32_t mask);
// Whether a ray from the eye to the middle of the target meets it first.
bool has_line_of_sight(const Sim& sim, uint32_t slot, uint32_t target, uint32_t mask);

}  // namespace fpssim
