// Questions that a caller asks about the world. They check their arguments and change nothing.
#pragma once

#include <vector>

#include "runtime/memory/sink.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

fps_hit query_ray(const SimView& sim, WorldPoint origin, WorldPoint direction, double max_distance,
                  uint32_t mask, uint32_t ignored_id);

// The level first, then actors and objects in id order.
void query_overlap(const SimView& sim, const fps_shape& shape, std::span<const WorldPoint> hull,
                   uint32_t mask, Sink<fps_overlap> found);

fps_hit query_sweep(const SimView& sim, WorldPoint feet, float radius, float height,
                    WorldPoint direction, double max_distance, uint32_t mask, uint32_t ignored_id);

struct RouteAnswer {
  std::vector<WorldPoint> points;
  bool complete = false;
  std::vector<fps_leg_kind> kinds;  // from each point to the next
};

// For the body of the actor with this id, or of the first actor for 0.
RouteAnswer query_route(const SimView& sim, WorldPoint start, WorldPoint goal, uint32_t actor_id);

// These two are for the same body, and give nothing if its navmesh has no such point.
std::optional<WorldPoint> query_nearest_point(const SimView& sim, WorldPoint point,
                                              uint32_t actor_id);
// Drawn evenly from where it can go from `around` and come back, or else from where random
// positions are.
std::optional<WorldPoint> query_random_point(const SimView& sim, uint64_t seed,
                                             std::optional<WorldPoint> around, uint32_t actor_id);

// In id order.
std::vector<fps_object> list_objects(const SimView& sim);

}  // namespace fpssim
