#pragma once

#include "model/profiles.hpp"

namespace fpssim {

extern const ParamGroup actor_table;

// Adds the listed actors, and a profile for each entry.
void read_actors(const Node& list, ProfileReader& profiles, Model& model);

void check_actor_keys(const Node& object);
// The `position`, `yaw`, `pitch` and `velocity` of an object.
Placement read_placement(const Node& object);

}  // namespace fpssim
