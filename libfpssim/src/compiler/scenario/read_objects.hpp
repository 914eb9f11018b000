#pragma once

#include "compiler/scenario/actors/profiles.hpp"

namespace fpssim {

// Reads every list of objects, after the actors.
void read_objects(const Node& root, ProfileReader& profiles, Scenario& scenario);
// Gives the level those, with the ones that its `description` lists and that its parts `brought`.
void read_level_objects(const Node& description, const Node& brought, ProfileReader& profiles,
                        Scenario& scenario, BakedLevel& level);

}  // namespace fpssim
