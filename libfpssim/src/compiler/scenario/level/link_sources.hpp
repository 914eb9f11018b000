// A level's zones and platforms, and an actor's movement, as navigation needs them.
#pragma once

#include "compiler/navbake/link_source.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// Those that would launch, teleport or soon kill any of these actors.
std::vector<NavZone> zones_to_avoid(std::span<const Profile* const> profiles,
                                    const Scenario& scenario, const BakedLevel& level);

// All that one set of links depends on, besides the polygons and the level's triangles.
struct LinkUser {
  ActorParams params;
  Gait gait;
  std::vector<NavZone> zones;
  std::vector<NavLift> lifts;
  std::vector<Medium> media;
  float breath = 0;  // s
};

// Its links serve all those of `profiles` that have the same gait.
LinkUser link_user_for(const Profile& profile, const NavBody& body,
                       std::span<const Profile* const> profiles, const Scenario& scenario,
                       const BakedLevel& level);

// Equal digests stand for equal bakes.
uint64_t digest(std::span<const NavZone> zones);
uint64_t digest(std::span<const LinkUser> link_users);

}  // namespace fpssim
