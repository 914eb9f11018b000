// Taking a navmesh link: lining up at its start, crossing it, and noticing a miss.
#pragma once

#include "sim/route_following.hpp"

namespace fpssim {

inline bool is_on_link(const Route& route) { return route.link_stage != 0; }

// All, unless the navmesh was baked for a body that moves in another way.
LinkKinds usable_links(const Sim& sim, uint32_t slot, const Navmesh& navmesh);

// On the last leg to a link. Returns the share of its speed to go at, and begins the link once
// the body is lined up.
float approach_link(const Sim& sim, uint32_t slot);
// Whether it is too near a link's start to run.
bool is_about_to_link(const Sim& sim, uint32_t slot);

// Once a tick. Nothing unless it is on a link.
std::optional<Heading> follow_link(const Sim& sim, uint32_t slot);

// Keeps a link that it is on.
void forget_route(const Sim& sim, uint32_t slot);

}  // namespace fpssim
