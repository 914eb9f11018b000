// Rays against the level and everything in it.
#pragma once

#include "runtime/sim/space/cover.hpp"

namespace fpssim {

enum class RayKind {
  look,
  shot,    // the ignored actor fired it
  flight,  // a shot that flew it during this tick, while everything moved
};

struct Filter {
  uint32_t mask = all_layers;
  uint32_t ignored_id = 0;
  RayKind kind = RayKind::look;
};

// The first thing in the way. On a tie the level comes first, then the lower id.
std::optional<TraceHit> trace(const SimView& sim, const Ray& ray, const Filter& filter);
// Whether a ray from the eye to the middle of the target meets it first.
bool has_line_of_sight(const SimView& sim, uint32_t slot, uint32_t target, uint32_t mask);

}  // namespace fpssim
