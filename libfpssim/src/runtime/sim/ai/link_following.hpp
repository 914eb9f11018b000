// Taking a navmesh link: lining up at its start, crossing it, and noticing a miss.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

struct Heading {
  Vec3 move;             // at most of unit length
  Vec3 facing;           // along the route, wherever it has to step
  bool arrived = false;  // at the goal, or as near as it can get
  bool jump = false;
};

inline bool is_on_link(const Route& route) { return route.link_stage != 0; }

// On the last leg to a link. Returns the share of its speed to go at, and begins the link once
// the body is lined up.
float approach_link(const Sim& sim, uint32_t slot);
// Whether it is too near a link's start to run.
bool is_about_to_link(const SimView& sim, uint32_t slot);

// Once a tick. Nothing unless it is on a link.
std::optional<Heading> follow_link(const Sim& sim, uint32_t slot);

// Keeps a link that it is on.
void forget_route(const Sim& sim, uint32_t slot);

}  // namespace fpssim
