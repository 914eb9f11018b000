// Questions that a caller asks about the world. They check their arguments and change nothing.
#pragma once

#include <vector>

#include "sim/sim.hpp"

namespace fpssim {

// Refuses a point that is not finite or is far out of bounds; `what` names it.
Vec3 checked_point(const Sim& sim, WorldPoint point, const char* what);
Vec3 checked_direction(WorldPoint direction);
float checked_distance(double distance);

fps_hit query_ray(const Sim& sim, WorldPoint origin, WorldPoint direction, double max_distance,
                  uint32_t mask, uint32_t ignored_id);

struct RouteAnswer {
  std::vector<WorldPoint> points;
  bool complete = false;
};

// For the body of the actor with this id, or of the first actor for 0.
RouteAnswer query_route(const Sim& sim, WorldPoint start, WorldPoint goal, uint32_t actor_id);

}  // namespace fpssim
