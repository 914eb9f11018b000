#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

struct GoalRoute {
  float distance = 0;  // along the route, and straight on from where a partial one ends
  Vec3 direction;      // to its next corner
  Vec3 goal;           // where it leads
  bool complete = false;
};

// To the nearest goal zone that notices the actor. Nothing if `start` is far from the navmesh.
std::optional<GoalRoute> route_to_goal(const SimView& sim, uint32_t slot, Vec3 start);

inline std::optional<GoalRoute> route_to_goal(const SimView& sim, uint32_t slot) {
  return route_to_goal(sim, slot, sim.actor(slot).motion.position);
}

// The same for any place.
std::optional<GoalRoute> route_to(const SimView& sim, uint32_t slot, Vec3 goal);

}  // namespace fpssim
