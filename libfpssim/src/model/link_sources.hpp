// A level's zones and platforms, and an actor's movement, as navigation needs them.
#pragma once

#include "model/model.hpp"
#include "navigation/find_links.hpp"

namespace fpssim {

// Only a solid body that walks takes links.
Gait gait_of(const ActorParams& params, const Rules& rules);

// Those that would launch, teleport or soon kill any of these actors.
std::vector<NavZone> zones_to_avoid(std::span<const Profile* const> profiles, const Model& model,
                                    const Level& level);

// All that one set of links depends on, besides the polygons and the level's triangles.
struct Traveller {
  ActorParams params;
  Gait gait;
  std::vector<NavZone> zones;
  std::vector<NavLift> lifts;
};

// Its links serve all those of `profiles` that have the same gait.
Traveller traveller_for(const Profile& profile, const NavBody& body,
                        std::span<const Profile* const> profiles, const Model& model,
                        const Level& level);

// Equal digests stand for equal bakes.
uint64_t digest(std::span<const NavZone> zones);
uint64_t digest(std::span<const Traveller> travellers);

}  // namespace fpssim
