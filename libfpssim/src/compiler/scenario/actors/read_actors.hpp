#pragma once

#include "compiler/scenario/actors/profiles.hpp"

namespace fpssim {

extern const ParamGroup actor_table;

// Adds the listed actors, and a profile for each entry.
void read_actors(const Node& list, ProfileReader& profiles, Scenario& scenario);

void check_actor_keys(const Node& object);
// The `position`, `yaw`, `pitch` and `velocity` of an object.
Placement read_placement(const Node& object);
// Of the listed actor, or the whole `count`, of that name. An error names `user`.
std::vector<uint32_t> slots_called(const Node& user, const std::string& name,
                                   const Scenario& scenario);

}  // namespace fpssim
