// Rays against the level and everything in it.
#pragma once

#include "runtime/sim/space/cover.hpp"

namespace fpssim {

enum class RayKind {
  look,
  shot,    // the ignored actor fired it
  flight,  // a shot that flew it during this tick, while everything moved
};

// The last body that a ray has pierced. It and all before it no longer count.
struct Passed {
  float distance = -1;  // m
  uint32_t id = 0;
};

struct Filter {
  uint32_t mask = all_layers;
  uint32_t ignored_id = 0;
  RayKind kind = RayKind::look;
  Passed passed;
};

// The first thing in the way. On a tie the level comes first, then the lower id.
std::optional<TraceHit> trace(const SimView& sim, const Ray& ray, const Filter& filter);
// Whether a third, solid actor is in the way of a ray from one actor to another.
bool is_behind_an_actor(const SimView& sim, const Ray& ray, uint32_t slot, uint32_t target,
                        uint32_t mask);

}  // namespace fpssim
